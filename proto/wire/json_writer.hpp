// Writes JSON straight into a buffer. Every value is followed by a comma, and closing a bracket
// takes the last one back, so there is no state to keep.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "core/grid/lattice.hpp"
#include "proto/text/error.hpp"

namespace gridpath::wire {

class JsonWriter {
 public:
  // Code that writes a long list asks over_limit() as it goes, and stops.
  explicit JsonWriter(std::size_t limit = std::numeric_limits<std::size_t>::max())
      : limit_(limit) {}

  bool over_limit() const { return size_ > 0 && size_ - 1 > limit_; }

  JsonWriter& begin_object() { return put('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return put('['); }
  JsonWriter& end_array() { return close(']'); }

  // These two take our own names, which need no escaping.
  JsonWriter& key(std::string_view name) { return put('"').put(name).put("\":"); }
  JsonWriter& word(std::string_view name) { return put('"').put(name).put("\","); }

  // These two take any bytes.
  JsonWriter& any_key(std::string_view name);
  JsonWriter& string(std::string_view value);

  JsonWriter& raw(std::string_view json) { return put(json).put(','); }
  JsonWriter& null() { return raw("null"); }
  JsonWriter& boolean(bool value) { return raw(value ? "true" : "false"); }
  JsonWriter& integer(std::uint64_t value);
  JsonWriter& integers(std::span<const std::size_t> values);
  JsonWriter& number(double value);  // Finite.
  JsonWriter& cost(Cost value) { return value == kNoCost ? null() : number(to_units(value)); }
  JsonWriter& microseconds(std::chrono::nanoseconds time);
  JsonWriter& point(Point value);
  JsonWriter& points(std::span<const Point> values);

  // Cells, as the users of their grid write them. The first leaves its array open for more items.
  JsonWriter& begin_cell(const Lattice& lattice, Point value);
  JsonWriter& cell(const Lattice& lattice, Point value) {
    return begin_cell(lattice, value).end_array();
  }
  JsonWriter& cells(const Lattice& lattice, std::span<const Point> values);
  JsonWriter& rect(const Lattice& lattice, Rect value);

  void reserve(std::size_t bytes) { room(bytes); }

  // The one value that has been written. take() and clear() make way for another.
  std::string_view view() const { return {buffer_.data(), size_ - 1}; }
  std::string take();
  void clear() { size_ = 0; }

  // For taking back all that has been written since some point.
  std::size_t mark() const { return size_; }
  void rewind(std::size_t mark) { size_ = mark; }

 private:
  char* room(std::size_t bytes) {
    if (buffer_.size() - size_ < bytes) grow(bytes);
    return buffer_.data() + size_;
  }
  JsonWriter& put(char letter) {
    *room(1) = letter;
    ++size_;
    return *this;
  }
  JsonWriter& put(std::string_view letters) {
    if (!letters.empty()) std::memcpy(room(letters.size()), letters.data(), letters.size());
    size_ += letters.size();
    return *this;
  }
  JsonWriter& close(char bracket) {
    if (buffer_[size_ - 1] == ',') --size_;
    return put(bracket).put(',');
  }
  JsonWriter& coordinate(std::int32_t value);
  JsonWriter& end_value_at(char* end);
  void grow(std::size_t bytes);

  std::string buffer_;
  std::size_t size_ = 0;
  std::size_t limit_;
};

}  // namespace gridpath::wire
