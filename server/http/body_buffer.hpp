// A request body or stream message as it arrives, held to its limit and to the memory budget.
// Memory is counted as bytes come, so a client takes none merely by promising a large body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "proto/text/error.hpp"
#include "server/runtime/body.hpp"

namespace gridpath::http {

using service::Body;

class BodyBuffer {
 public:
  explicit BodyBuffer(service::MemoryBudget& memory) : memory_(memory) {}

  // `flag` is the static name of the flag that sets `limit`. Fails if `length` cannot be taken.
  std::optional<Error> expect(std::size_t limit, std::string_view flag,
                              std::optional<std::uint64_t> length,
                              service::Purpose purpose = service::Purpose::query);

  // These fail with too_large or out_of_space.
  std::optional<Error> check_room(std::uint64_t more) const;
  std::optional<Error> append(std::string_view bytes);

  std::size_t size() const { return body_.size(); }

  // Leaves the buffer empty.
  Body take() { return std::exchange(body_, {}); }

 private:
  service::MemoryBudget& memory_;
  std::size_t limit_ = 0;
  std::string_view flag_;
  std::optional<std::uint64_t> length_;
  service::Purpose purpose_ = service::Purpose::query;
  Body body_;
};

// Inflates a gzip body of at most `limit` bytes. Safe on any thread.
Result<Body> inflate_body(std::string_view gzip, std::size_t limit, service::MemoryBudget& memory);

}  // namespace gridpath::http
