#include "server/http/body_buffer.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "proto/encoding/gzip.hpp"

namespace gridpath::http {
namespace {

// A body this small is part of a connection's own cost, which --max-connections bounds.
constexpr std::size_t kUncountedBody = std::size_t{4} << 10;

// A body this small is never refused, so that a full server still answers queries.
constexpr std::size_t kOrdinaryBody = std::size_t{64} << 10;

Result<service::MemoryBudget::Reservation> reserve_body(service::MemoryBudget& memory,
                                                        std::size_t more, std::size_t total) {
  if (total <= kOrdinaryBody) return memory.charge(more);
  return memory.reserve(more);
}

}  // namespace

std::optional<Error> BodyBuffer::expect(std::size_t limit, std::string_view flag,
                                        std::optional<std::uint64_t> length) {
  limit_ = limit;
  flag_ = flag;
  most_ = length.value_or(limit);
  return check_room(length.value_or(0));
}

std::optional<Error> BodyBuffer::check_room(std::uint64_t more) const {
  if (size() > limit_ || more > limit_ - size()) {
    return Error{Code::too_large, "the body is over the limit of " + std::to_string(limit_) +
                                      " bytes (" + std::string(flag_) + ")"};
  }
  if (more > std::max(memory_.limit(), kOrdinaryBody)) return memory_.refusal(more);
  return std::nullopt;
}

std::optional<Error> BodyBuffer::append(std::string_view bytes) {
  if (auto error = check_room(bytes.size())) return error;
  const std::size_t needed = size() + bytes.size();
  if (needed > std::max(reserved_, kUncountedBody)) {
    if (auto error = make_room(needed)) return error;
  }
  bytes_.append(bytes);
  return std::nullopt;
}

std::optional<Error> BodyBuffer::make_room(std::size_t size) {
  const std::size_t total = std::min(most_, size + size / 8);
  auto reservation = reserve_body(memory_, total - reserved_, size);
  if (!reservation) return memory_.refusal(most_ < limit_ ? most_ : total);
  if (!reservations_) reservations_ = std::make_shared<Reservations>();
  reservations_->push_back(*std::move(reservation));
  reserved_ = total;

  // Doubling a huge string would stall the I/O thread. Pages cost nothing until they are written.
  if (size > 16 * kOrdinaryBody) {
    try {
      bytes_.reserve(std::min(most_, memory_.limit()));
    } catch (const std::bad_alloc&) {
      return memory_.refusal(most_);
    }
  }
  return std::nullopt;
}

Body BodyBuffer::take() {
  reserved_ = 0;
  return {std::exchange(bytes_, {}), std::exchange(reservations_, nullptr)};
}

Result<Body> inflate_body(std::string_view gzip, std::size_t limit, service::MemoryBudget& memory) {
  const auto lease = std::make_shared<service::MemoryBudget::Reservation>();
  auto bytes = encoding::gunzip(gzip, limit, [&](std::size_t size) -> std::optional<Error> {
    auto reservation = reserve_body(memory, size, size);
    if (!reservation) return reservation.error();
    *lease = *std::move(reservation);
    return std::nullopt;
  });
  if (!bytes) return bytes.error();
  return Body{*std::move(bytes), lease};
}

}  // namespace gridpath::http
