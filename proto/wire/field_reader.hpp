// Reads typed values out of JSON, strictly. A reader keeps the first error and goes on with
// harmless values, so that the code that uses it has one check, at the end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/legend.hpp"
#include "proto/json/json_document.hpp"

namespace gridpath::wire {

class FieldReader;

// One member that an object may have, and where its value goes in a T.
template <class T>
struct Field {
  std::string_view name;
  void (*read)(FieldReader& in, JsonValue value, T& into);
  bool required = false;
};

inline constexpr bool kRequired = true;

// Requests share groups of fields, so an object is read with several tables at once.
template <class T>
struct Fields {
  template <std::size_t N>
  Fields(const Field<T> (&fields)[N], T& target) : table(fields), into(target) {}
  Fields(std::span<const Field<T>> fields, T& target) : table(fields), into(target) {}

  std::span<const Field<T>> table;
  T& into;
};

class FieldReader {
 public:
  // Errors point from `root`, or as if `root` were item `index` of the field `list`.
  explicit FieldReader(JsonValue root) : root_(root) {}
  FieldReader(JsonValue root, std::string_view list, std::size_t index)
      : root_(root), list_(list), index_(index) {}

  bool failed() const { return error_.has_value(); }

  template <class T>
  Result<T> finish(T value) {
    if (error_) return std::move(*error_);
    return value;
  }

  // `complaint` follows the field's name: "must be true or false".
  void fail(JsonValue at, std::string_view complaint, Code code = Code::bad_request);
  void fail_missing(JsonValue object, std::string_view name);

  // Fails on a member that is unknown or given twice. One that is null counts as absent.
  template <class... T>
  void object(JsonValue value, Fields<T>... groups) {
    if (!expect(value, JsonKind::object, "an object")) return;
    std::uint64_t seen = 0;
    for (const JsonValue key : value) {
      std::size_t first = 0;
      if (!(read_member(key, groups, first, seen) || ...)) {
        std::vector<std::string_view> known;
        (list_names(groups, known), ...);
        fail_unknown(key, known);
      }
      if (failed()) return;
    }
    std::size_t first = 0;
    (check_required(value, groups, first, seen), ...);
  }

  // Reads each item with `read(JsonValue)`.
  template <class Read>
  auto list(JsonValue value, std::string_view of_what, Read read) {
    std::vector<decltype(read(value))> items;
    if (!expect(value, JsonKind::array, of_what)) return items;
    for (const JsonValue item : value) {
      items.push_back(read(item));
      if (failed()) break;
    }
    return items;
  }

  // Fails with too_large if a list has more than `most` items.
  bool check_length(JsonValue list, std::size_t most);

  // The position of the string in `names`.
  std::size_t choice(JsonValue value, std::span<const std::string_view> names);

  bool expect(JsonValue value, JsonKind kind, std::string_view what);
  bool boolean(JsonValue value);
  std::string_view string(JsonValue value);
  double amount(JsonValue value);  // Not negative.
  std::uint64_t whole(JsonValue value, std::uint64_t least = 0,
                      std::uint64_t most = std::numeric_limits<std::uint64_t>::max());

  // These give addresses; see core/grid/geometry.hpp.
  Point point(JsonValue value);
  std::vector<Point> points(JsonValue value);
  Rect rect(JsonValue value);

  // An object of terrains and their costs. Adds a line to `warnings` if a cost had to be rounded.
  std::vector<Terrain> legend(JsonValue value, std::vector<std::string>* warnings = nullptr);

 private:
  template <class T>
  bool read_member(JsonValue key, Fields<T> group, std::size_t& first, std::uint64_t& seen) {
    for (std::size_t i = 0; i < group.table.size(); ++i) {
      if (group.table[i].name != key.string()) continue;
      if (key.value().is(JsonKind::null)) return true;
      const std::uint64_t bit = std::uint64_t{1} << (first + i);
      if ((seen & bit) != 0) fail(key, "is given twice");
      seen |= bit;
      group.table[i].read(*this, key.value(), group.into);
      return true;
    }
    first += group.table.size();
    return false;
  }

  template <class T>
  void check_required(JsonValue value, Fields<T> group, std::size_t& first, std::uint64_t seen) {
    for (const Field<T>& field : group.table) {
      if (field.required && (seen >> first & 1) == 0) fail_missing(value, field.name);
      ++first;
    }
  }

  template <class T>
  static void list_names(Fields<T> group, std::vector<std::string_view>& names) {
    for (const Field<T>& field : group.table) names.push_back(field.name);
  }

  struct Place;
  Place place(JsonValue value, std::span<const Field<Place>> parts, std::string_view what);
  std::int32_t coordinate(JsonValue value);
  Weight weight(JsonValue value, bool& rounded);
  std::string pointer_to(JsonValue value) const;
  void fail_unknown(JsonValue key, std::span<const std::string_view> known);

  JsonValue root_;
  std::string_view list_;
  std::size_t index_ = 0;
  std::optional<Error> error_;
};

// Reads a request that has no fields but those of `table`.
template <class T, std::size_t N>
Result<T> read_object(JsonValue value, const Field<T> (&table)[N]) {
  FieldReader in(value);
  T read;
  in.object(value, Fields(table, read));
  return in.finish(std::move(read));
}

// Adds a warning about the cost of a terrain or a link, unless it is there already or there are
// many.
void warn_of_rounding(std::string_view name, std::vector<std::string>& warnings);

}  // namespace gridpath::wire
