// Files that people may well try and that no reader takes.
#pragma once

#include <optional>
#include <string_view>

#include "proto/maps/upload.hpp"

namespace gridpath::maps {

// Says what the file is, and what to do instead.
std::optional<Error> refuse_unsupported(std::string_view bytes);

}  // namespace gridpath::maps
