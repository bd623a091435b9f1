// One bit a cell, set where the cell is open, inside a border of walls: a line above and below,
// and a whole word before and after each line. Scans need no bounds checks, since they meet a wall.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/grid/shared_rows.hpp"

namespace gridpath {

static_assert(std::endian::native == std::endian::little, "lines are read at byte offsets");

// A view of one row or column. Positions from -1 to the length may be read.
class BitLine {
 public:
  // How many bits of from() are sure to be cells.
  static constexpr int kSpan = 57;

  explicit BitLine(const std::uint64_t* padded) : padded_(padded) {}

  bool test(int at) const { return ((word(at >> 6) >> (at & 63)) & 1) != 0; }

  // Cells 64 * index to 64 * index + 63. Words -1 and one past the last are walls.
  std::uint64_t word(int index) const { return padded_[index + 1]; }

  // Bit 0 is cell `at`, bit 1 the next. Bits past the cells that were read are zero.
  std::uint64_t from(int at) const { return bytes_from(at >> 3) >> (at & 7); }

  // Cells 8 * byte to 8 * byte + 63.
  std::uint64_t bytes_from(std::ptrdiff_t byte) const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, reinterpret_cast<const unsigned char*>(padded_ + 1) + byte, sizeof bits);
    return bits;
  }

 private:
  const std::uint64_t* padded_;
};

// A place among the lines of a plane, which a hot loop can keep in one register.
class LineCursor {
 public:
  explicit LineCursor(const std::uint64_t* const* line) : line_(line) {}

  BitLine operator[](int offset) const { return BitLine(line_[offset]); }
  void advance(int lines) { line_ += lines; }

 private:
  const std::uint64_t* const* line_;
};

class BitPlane {
 public:
  BitPlane(int lines, int length, MemoryUse use, Filled filled = Filled::now)
      : rows_(lines + 2, length / 64 + 3, use, filled) {}
  BitPlane(const BitPlane& base, MemoryUse use) : rows_(base.rows_, use) {}

  // Lines -1 and one past the last are walls.
  BitLine line(int index) const { return BitLine(rows_.row(index + 1)); }

  LineCursor cursor(int index) const { return LineCursor(rows_.rows() + index + 1); }

  std::uint64_t& writable_word(int line, int index) {
    return rows_.writable_row(line + 1)[index + 1];
  }

  std::size_t memory_bytes() const { return rows_.memory_bytes(); }

 private:
  SharedRows<std::uint64_t> rows_;
};

}  // namespace gridpath
