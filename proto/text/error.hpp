// Failures as the API reports them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "core/grid/expected.hpp"

namespace gridpath {

// Why an operation was refused. The names are the API's stable codes.
enum class Code : std::uint8_t {
  bad_json,
  bad_request,
  bad_map,
  out_of_bounds,
  unauthorized,
  forbidden,
  grid_not_found,
  not_found,
  method_not_allowed,
  would_block,
  version_not_reached,
  version_gone,
  version_mismatch,
  too_large,
  unsupported,
  internal,
  grid_damaged,
  overloaded,
  store_unavailable,
  timeout,
  out_of_space,
};

struct Error {
  Error() = default;
  Error(Code why, std::string text, std::string pointer = {}, std::size_t file_line = 0)
      : code(why), detail(std::move(text)), field(std::move(pointer)), line(file_line) {}

  // The one place where the engine's errors get their code and their pointer.
  Error(const EngineError& error);

  Code code = Code::internal;
  std::string detail;    // Names the cause, and the fix where there is one.
  std::string field;     // A JSON pointer into the request, or empty.
  std::size_t line = 0;  // A line of the uploaded file, from 1, or 0.
};

template <class T>
using Result = Expected<T, Error>;

}  // namespace gridpath
