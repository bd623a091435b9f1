// The numbers and strings that the body of a blob is made of.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/grid/types.hpp"

namespace gridpath::store {

// LEB128.
inline void put_number(std::uint64_t number, std::string& out) {
  for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
  out += static_cast<char>(number);
}

// Zigzag: 0, -1, 1, -2 become 0, 1, 2, 3.
inline void put_signed(std::int64_t number, std::string& out) {
  put_number(number < 0 ? -2 * number - 1 : 2 * number, out);
}

inline void put_text(std::string_view text, std::string& out) {
  put_number(text.size(), out);
  out += text;
}

inline void put_cell(Point cell, std::string& out) {
  put_number(cell.x, out);
  put_number(cell.y, out);
}

// After the first thing that is missing or out of range, it reads zeros and is no longer ok().
class BodyReader {
 public:
  explicit BodyReader(std::string_view body) : rest_(body) {}

  bool ok() const { return ok_; }
  bool finished() const { return ok_ && rest_.empty(); }
  void require(bool condition) { ok_ = ok_ && condition; }

  std::string_view bytes(std::size_t count) {
    require(count <= rest_.size());
    if (!ok_) return {};
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint32_t number(std::uint64_t most) { return static_cast<std::uint32_t>(long_number(most)); }

  std::uint64_t long_number(std::uint64_t most) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 63; shift += 7) {
      const std::string_view byte = bytes(1);
      if (byte.empty()) break;
      value |= static_cast<std::uint64_t>(byte[0] & 0x7f) << shift;
      if ((byte[0] & 0x80) != 0) continue;
      if (value <= most) return value;
      break;
    }
    ok_ = false;
    return 0;
  }

  // From -most to most.
  std::int32_t signed_number(std::int32_t most) {
    const auto zigzag = static_cast<std::int32_t>(number(2 * most));
    return zigzag % 2 == 0 ? zigzag / 2 : -(zigzag + 1) / 2;
  }

  // The length of a list, whose items take at least a byte each.
  std::size_t count() { return number(rest_.size()); }

  std::string_view text() { return bytes(count()); }
  std::int32_t coordinate() { return static_cast<std::int32_t>(number(kMaxSide)); }
  Point cell() { return {coordinate(), coordinate()}; }

 private:
  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace gridpath::store
