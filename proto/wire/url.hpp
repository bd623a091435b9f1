// Takes a request's target apart.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gridpath::wire {

// Both parts are still percent-encoded.
struct RequestTarget {
  std::string_view path;
  std::string_view query;
};

// Accepts the absolute form ("http://host/path") that a proxy may send.
RequestTarget split_target(std::string_view target);

// A "%" that two hex digits do not follow stands for itself, as it does in a browser.
std::string percent_decode(std::string_view text);

// Decoded names and values, in the order given.
using Parameters = std::vector<std::pair<std::string, std::string>>;

Parameters parse_query(std::string_view query);

}  // namespace gridpath::wire
