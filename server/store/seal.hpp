// The envelope of every stored blob: a checksum, and compression where that pays.
#pragma once

#include <string>
#include <string_view>

#include "proto/text/error.hpp"

namespace gridpath::store {

// The checksum covers `label` too, so bytes that turn up in the wrong place are noticed.
std::string seal(std::string_view body, std::string_view label);

// The body, or grid_damaged.
Result<std::string> unseal(std::string_view bytes, std::string_view label);

}  // namespace gridpath::store
