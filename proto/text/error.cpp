#include "proto/text/error.hpp"

#include "proto/text/text.hpp"

namespace gridpath {
namespace {

Code code_for(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::invalid_argument:
      return Code::bad_request;
    case ErrorKind::invalid_grid:
      return Code::bad_map;
    case ErrorKind::out_of_bounds:
      return Code::out_of_bounds;
    case ErrorKind::too_large:
      return Code::too_large;
    case ErrorKind::unsupported:
      return Code::unsupported;
    case ErrorKind::timeout:
    case ErrorKind::over_budget:
      return Code::timeout;
  }
  return Code::internal;
}

}  // namespace

Error::Error(const EngineError& error) : code(code_for(error.kind)), detail(error.detail) {
  for (const auto& part : error.location) {
    const auto* name = std::get_if<std::string_view>(&part);
    field += text::pointer_step(name != nullptr ? std::string(*name)
                                                : std::to_string(std::get<std::size_t>(part)));
  }
}

}  // namespace gridpath
