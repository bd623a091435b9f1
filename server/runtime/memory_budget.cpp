#include "server/runtime/memory_budget.hpp"

#include <algorithm>
#include <string>

#include "core/grid/memory_meter.hpp"

namespace gridpath::service {
namespace {

std::string in_mebibytes(std::size_t bytes) {
  constexpr std::size_t kMebibyte = std::size_t{1} << 20;
  return std::to_string(bytes / kMebibyte + (bytes % kMebibyte == 0 ? 0 : 1)) + " MiB";
}

}  // namespace

bool MemoryBudget::make_room(std::size_t bytes) {
  if (bytes > limit_) return false;  // Shedding could not help.
  const std::size_t wanted = used() + bytes;
  if (wanted <= limit_) return true;
  if (shedder_) shedder_(wanted - limit_);
  return used() + bytes <= limit_;
}

Result<MemoryBudget::Reservation> MemoryBudget::reserve(std::size_t bytes) {
  if (bytes <= limit_) {
    // Charged first, so that two threads cannot both be given the same room.
    Reservation reservation = charge(bytes);
    if (make_room(0)) return reservation;
  }
  return refusal(bytes);
}

MemoryBudget::Reservation MemoryBudget::charge(std::size_t bytes) {
  reserved_ += bytes;
  return {this, bytes};
}

Error MemoryBudget::refusal(std::size_t bytes) const {
  return {Code::out_of_space, "this needs " + in_mebibytes(bytes) + " of memory, and " +
                                  in_mebibytes(used()) + " of the server's " +
                                  in_mebibytes(limit_) +
                                  " is in use; delete a grid or raise --memory-limit"};
}

std::size_t MemoryBudget::used() const {
  return reserved_ + live_bytes(MemoryUse::grids) + live_bytes(MemoryUse::indexes) +
         live_bytes(MemoryUse::caches) + live_bytes(MemoryUse::scratch);
}

std::size_t MemoryBudget::available() const { return limit_ - std::min(limit_, used()); }

}  // namespace gridpath::service
