// Errors as RFC 9457 problems.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "proto/text/error.hpp"

namespace gridpath::wire {

inline constexpr std::string_view kProblemType = "application/problem+json";

std::string_view code_name(Code code);
int http_status(Code code);

// `status` overrides the code's own. `blocked` lists the pairs of a would_block.
std::string problem_json(const Error& error, int status = 0,
                         std::span<const std::size_t> blocked = {});

}  // namespace gridpath::wire
