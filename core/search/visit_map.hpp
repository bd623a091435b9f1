// The shortest known length to each jump point, and the directions that reach it at that length.
// Jump points are sparse, so a small hash table stays in cache where a table of cells would not.
// Slots are stamped, not cleared.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/grid/types.hpp"

namespace gridpath {

class VisitMap {
 public:
  struct Visit {
    Cost length;
    std::uint32_t cell;
    std::uint16_t stamp;
    std::uint16_t directions;
  };

  void reset() { start_table(kFirstBits); }

  // A new visit has no length. The reference lasts until the next call.
  Visit& operator[](std::uint32_t cell) {
    if (room_ == 0) [[unlikely]] {
      grow();
    }
    Visit& visit = slot_for(cell);
    if (visit.stamp != stamp_) {
      visit = {kNoCost, cell, stamp_, 0};
      --room_;
    }
    return visit;
  }

  // The cell must have been visited.
  Cost length_to(std::uint32_t cell) { return slot_for(cell).length; }

  std::size_t memory_bytes() const {
    return (slots_.capacity() + moving_.capacity()) * sizeof(Visit);
  }

 private:
  static constexpr int kFirstBits = 11;

  Visit& slot_for(std::uint32_t cell) {
    std::size_t index = (cell * 0x9E37'79B9'7F4A'7C15) >> (64 - bits_);
    while (slots_[index].stamp == stamp_ && slots_[index].cell != cell) index = (index + 1) & mask_;
    return slots_[index];
  }

  [[gnu::noinline]] void start_table(int bits) {
    bits_ = bits;
    mask_ = (std::size_t{1} << bits) - 1;
    room_ = (mask_ + 1) / 4;
    if (slots_.size() <= mask_) slots_.resize(mask_ + 1);
    if (++stamp_ != 0) return;
    std::ranges::fill(slots_, Visit{});
    stamp_ = 1;
  }

  [[gnu::noinline]] void grow() {
    // Branch-free, since which slots are live cannot be predicted.
    moving_.resize((mask_ + 1) / 4 + 1);
    std::size_t count = 0;
    for (std::size_t i = 0; i <= mask_; ++i) {
      moving_[count] = slots_[i];
      count += slots_[i].stamp == stamp_ ? 1 : 0;
    }
    start_table(bits_ + 2);
    for (std::size_t i = 0; i < count; ++i) {
      moving_[i].stamp = stamp_;
      slot_for(moving_[i].cell) = moving_[i];
    }
    room_ -= count;
  }

  std::vector<Visit> slots_;
  std::vector<Visit> moving_;
  std::size_t mask_ = 0;
  std::size_t room_ = 0;
  int bits_ = 0;
  std::uint16_t stamp_ = 0;
};

}  // namespace gridpath
