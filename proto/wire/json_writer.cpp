#include "proto/wire/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "proto/text/text.hpp"

namespace gridpath::wire {
namespace {

constexpr std::size_t kNumberRoom = 32;
constexpr std::size_t kPointRoom = 32;

// Coordinates are most of an answer's bytes, so the usual ones are copied from a table.
struct Numeral {
  std::array<char, 7> letters{};
  std::uint8_t length = 0;
};

constexpr auto kNumerals = [] {
  std::array<Numeral, 4096> table{};
  for (std::size_t value = 0; value < table.size(); ++value) {
    Numeral& numeral = table[value];
    for (std::size_t power = 1000; power > 0; power /= 10) {
      if (value >= power || power == 1) {
        numeral.letters[numeral.length++] = static_cast<char>('0' + value / power % 10);
      }
    }
  }
  return table;
}();

inline char* write_coordinate(char* out, std::int32_t value) {
  const auto place = static_cast<std::uint32_t>(value);
  if (place >= kNumerals.size()) return std::to_chars(out, out + 11, value).ptr;
  std::memcpy(out, &kNumerals[place], sizeof(Numeral));
  return out + kNumerals[place].length;
}

inline char* write_point(char* out, Point value) {
  *out++ = '[';
  out = write_coordinate(out, value.x);
  *out++ = ',';
  out = write_coordinate(out, value.y);
  *out++ = ']';
  return out;
}

}  // namespace

JsonWriter& JsonWriter::any_key(std::string_view name) {
  string(name);
  buffer_[size_ - 1] = ':';
  return *this;
}

JsonWriter& JsonWriter::string(std::string_view value) {
  std::string quoted;
  text::append_json_string(quoted, value);
  return raw(quoted);
}

JsonWriter& JsonWriter::integer(std::uint64_t value) {
  char* out = room(kNumberRoom);
  return end_value_at(std::to_chars(out, out + kNumberRoom - 1, value).ptr);
}

JsonWriter& JsonWriter::integers(std::span<const std::size_t> values) {
  begin_array();
  for (const std::size_t value : values) integer(value);
  return end_array();
}

JsonWriter& JsonWriter::number(double value) {
  // The shortest form of 100000 would be 1e+05.
  if (value >= 0 && value < 1e15 && value == std::floor(value)) {
    return integer(static_cast<std::uint64_t>(value));
  }
  char* out = room(kNumberRoom);
  return end_value_at(std::to_chars(out, out + kNumberRoom - 1, value).ptr);
}

JsonWriter& JsonWriter::microseconds(std::chrono::nanoseconds time) {
  const auto count = static_cast<std::uint64_t>(std::max<std::int64_t>(time.count(), 0));
  char* out = room(kNumberRoom);
  out = std::to_chars(out, out + 20, count / 1000).ptr;
  // 1000 to 1999 have the three digits that are needed, zeros included; the point covers the 1.
  write_coordinate(out, static_cast<std::int32_t>(1000 + count % 1000));
  *out = '.';
  return end_value_at(out + 4);
}

JsonWriter& JsonWriter::point(Point value) {
  return end_value_at(write_point(room(kPointRoom), value));
}

JsonWriter& JsonWriter::points(std::span<const Point> values) {
  constexpr std::size_t kAtOnce = 32;
  constexpr std::size_t kUsualBytes = 10;
  reserve(std::min(values.size() * kUsualBytes, limit_));
  begin_array();
  while (!values.empty() && !over_limit()) {
    const std::size_t count = std::min(values.size(), kAtOnce);
    char* out = room(count * kPointRoom);
    for (const Point value : values.first(count)) {
      out = write_point(out, value);
      *out++ = ',';
    }
    size_ = static_cast<std::size_t>(out - buffer_.data());
    values = values.subspan(count);
  }
  return end_array();
}

JsonWriter& JsonWriter::coordinate(std::int32_t value) {
  return end_value_at(write_coordinate(room(kNumberRoom), value));
}

JsonWriter& JsonWriter::begin_cell(const Lattice& lattice, Point value) {
  if (lattice.addresses_are_cells()) return begin_array().coordinate(value.x).coordinate(value.y);
  const Point address = lattice.address_of(value);
  begin_array().coordinate(address.x).coordinate(without_floor(address).y);
  return lattice.geometry().floors > 0 ? coordinate(floor_of_address(address)) : *this;
}

JsonWriter& JsonWriter::cells(const Lattice& lattice, std::span<const Point> values) {
  if (lattice.addresses_are_cells()) return points(values);
  begin_array();
  for (std::size_t i = 0; i < values.size() && !over_limit(); ++i) cell(lattice, values[i]);
  return end_array();
}

JsonWriter& JsonWriter::rect(const Lattice& lattice, Rect value) {
  const Point address = lattice.address_of({value.x, value.y});
  begin_array().coordinate(address.x).coordinate(without_floor(address).y);
  coordinate(value.width).coordinate(value.height);
  if (lattice.geometry().floors > 0) coordinate(floor_of_address(address));
  return end_array();
}

std::string JsonWriter::take() {
  buffer_.resize(std::exchange(size_, 0) - 1);
  return std::exchange(buffer_, {});
}

JsonWriter& JsonWriter::end_value_at(char* end) {
  *end = ',';
  size_ = static_cast<std::size_t>(end + 1 - buffer_.data());
  return *this;
}

// The string doubles its capacity by itself; only what is about to be used is touched.
void JsonWriter::grow(std::size_t bytes) {
  constexpr std::size_t kLeastStep = 960;
  buffer_.resize(size_ + bytes + std::max(kLeastStep, size_ / 16));
}

}  // namespace gridpath::wire
