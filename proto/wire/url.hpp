// Takes a request's target apart. Boost.URL keeps to RFC 3986, and so refuses what browsers and
// curl send as it was typed: costs={"W":1}, goals=1,2|3,4, or a stray "%".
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

RequestTarget split_target(std::string_view target);

// A "%" that two hex digits do not follow stands for itself, as it does in a browser.
std::string percent_decode(std::string_view text);

// Decoded names and values, in the order given.
using Parameters = std::vector<std::pair<std::string, std::string>>;

Parameters parse_query(std::string_view query);

}  // namespace gridpath::wire
