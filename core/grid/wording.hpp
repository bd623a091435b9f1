// Parts of the engine's messages.
#pragma once

#include <string>
#include <string_view>

#include "core/grid/lattice.hpp"

namespace gridpath {

// Splits off the first UTF-8 character.
std::string_view take_symbol(std::string_view& text);

// Shortened at a character boundary, so that an error stays small and valid UTF-8.
std::string quote_name(std::string_view name);

// For an address that names no cell.
EngineError outside(const Lattice& lattice, Point address, Location location);

}  // namespace gridpath
