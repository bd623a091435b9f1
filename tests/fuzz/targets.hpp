// The fuzz targets, each named like its folder in corpus/. One throws std::logic_error when a
// promise is broken, and otherwise says whether the input was accepted.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace gridpath::fuzz {

// `format` is a format's name, or "detect". If `input` starts with "?", its first line is the
// query string.
bool fuzz_map(std::string_view format, std::string_view input);

// `input` is an operation's name and then its query string ("path?start=1,0") or, after a space,
// its body. With no name, it is a stream message.
bool fuzz_request(std::string_view input);

inline bool run_target(std::string_view name, std::string_view input) {
  return name == "request" ? fuzz_request(input) : fuzz_map(name, input);
}

inline void require(bool holds, const std::string& promise) {
  if (!holds) throw std::logic_error(promise);
}

}  // namespace gridpath::fuzz
