// A request body or stream message as it arrives, held to its limit and to the memory budget.
// Memory is counted as bytes come, so a client takes none merely by promising a large body.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/text/error.hpp"
#include "server/runtime/memory_budget.hpp"

namespace gridpath::http {

struct Body {
  std::string bytes;
  std::shared_ptr<void> lease;  // Its share of the memory budget; null for a small body.
};

class BodyBuffer {
 public:
  explicit BodyBuffer(service::MemoryBudget& memory) : memory_(memory) {}

  // `flag` is the static name of the flag that sets `limit`. Fails if `length` cannot be taken.
  std::optional<Error> expect(std::size_t limit, std::string_view flag,
                              std::optional<std::uint64_t> length);

  // These fail with too_large or out_of_space.
  std::optional<Error> check_room(std::uint64_t more) const;
  std::optional<Error> append(std::string_view bytes);

  std::size_t size() const { return bytes_.size(); }

  // Leaves the buffer empty.
  Body take();

 private:
  using Reservations = std::vector<service::MemoryBudget::Reservation>;

  std::optional<Error> make_room(std::size_t size);

  service::MemoryBudget& memory_;
  std::size_t limit_ = 0;
  std::string_view flag_;
  std::size_t most_ = 0;  // The length if it is known, or else the limit.
  std::string bytes_;
  std::shared_ptr<Reservations> reservations_;
  std::size_t reserved_ = 0;
};

// Inflates a gzip body of at most `limit` bytes. Safe on any thread.
Result<Body> inflate_body(std::string_view gzip, std::size_t limit, service::MemoryBudget& memory);

}  // namespace gridpath::http
