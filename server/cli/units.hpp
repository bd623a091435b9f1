// Counts, sizes and times as an operator writes them in flags. CLI11's units would change what
// these mean: AsSizeValue takes no fraction and cannot tell K from KB, AsNumberWithUnit rounds a
// fraction's product to six digits, and its counts read 010 as octal.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "proto/text/error.hpp"

namespace gridpath::cli {

Result<std::int64_t> parse_count(std::string_view written, std::int64_t least, std::int64_t most);

// "1048576", "512MiB" or "1.5 GB", in any letter case. K, M, G and T alone are powers of 1024.
Result<std::size_t> parse_size(std::string_view written, std::size_t least, std::size_t most);

// "250ms", "10s", "2m" or "1h". A bare number is seconds.
Result<std::chrono::milliseconds> parse_time(std::string_view written,
                                             std::chrono::milliseconds least);

// In the largest unit that loses nothing.
std::string format_size(std::size_t bytes);
std::string format_time(std::chrono::milliseconds time);

}  // namespace gridpath::cli
