// Expected failures as values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <variant>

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
  Code code = Code::internal;
  std::string detail;    // Names the cause, and the fix where there is one.
  std::string field;     // A JSON pointer into the request, or empty.
  std::size_t line = 0;  // A line of the uploaded file, from 1, or 0.
};

// A value, or the reason that there is none.
template <class T>
class [[nodiscard]] Result {
 public:
  Result(T value) : state_(std::in_place_index<0>, std::move(value)) {}
  Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }
  T& operator*() & { return std::get<0>(state_); }
  const T& operator*() const& { return std::get<0>(state_); }
  T&& operator*() && { return std::get<0>(std::move(state_)); }
  T* operator->() { return &std::get<0>(state_); }
  const T* operator->() const { return &std::get<0>(state_); }
  const Error& error() const { return std::get<1>(state_); }

 private:
  std::variant<T, Error> state_;
};

}  // namespace gridpath
