#include "proto/wire/field_reader.hpp"

#include <algorithm>
#include <cmath>

#include "core/grid/geometry.hpp"
#include "proto/text/text.hpp"
#include "proto/wire/json_writer.hpp"

namespace gridpath::wire {
namespace {

// What was given, for a message.
std::string describe_value(JsonValue value) {
  switch (value.kind()) {
    case JsonKind::null:
      return "null";
    case JsonKind::boolean:
      return value.boolean() ? "true" : "false";
    case JsonKind::number:
      return std::abs(value.number()) == std::numeric_limits<double>::max()
                 ? "a number beyond 1e308"
                 : JsonWriter().number(value.number()).take();
    case JsonKind::string:
      return text::quote(value.string());
    case JsonKind::array:
      return "a list of " + std::to_string(value.size());
    default:
      return "an object";
  }
}

std::string must_be(std::string_view what, JsonValue given) {
  return "must be " + std::string(what) + ", not " + describe_value(given);
}

bool is_integral(JsonValue value) {
  return value.is(JsonKind::number) &&
         (value.is_whole() || value.number() == std::floor(value.number()));
}

std::string subject_of(const std::string& pointer) {
  return pointer.empty() ? "the request" : pointer.substr(1);
}

}  // namespace

std::string FieldReader::pointer_to(JsonValue value) const {
  const std::string prefix =
      list_.empty() ? "" : text::pointer_step(list_) + "/" + std::to_string(index_);
  return prefix + root_.pointer_to(value);
}

void FieldReader::fail(JsonValue at, std::string_view complaint, Code code) {
  if (failed()) return;
  const std::string pointer = pointer_to(at);
  error_ = Error{code, subject_of(pointer) + " " + std::string(complaint), pointer};
}

void FieldReader::fail_missing(JsonValue object, std::string_view name) {
  if (failed()) return;
  const std::string pointer = pointer_to(object) + text::pointer_step(name);
  error_ = Error{Code::bad_request, subject_of(pointer) + " is required", pointer};
}

void FieldReader::fail_unknown(JsonValue key, std::span<const std::string_view> known) {
  if (failed()) return;
  error_ =
      Error{Code::bad_request, text::unknown_name("field", key.string(), known), pointer_to(key)};
}

bool FieldReader::expect(JsonValue value, JsonKind kind, std::string_view what) {
  if (!value.is(kind)) fail(value, must_be(what, value));
  return value.is(kind);
}

bool FieldReader::boolean(JsonValue value) {
  return expect(value, JsonKind::boolean, "true or false") && value.boolean();
}

std::string_view FieldReader::string(JsonValue value) {
  return expect(value, JsonKind::string, "a string") ? value.string() : "";
}

bool FieldReader::check_length(JsonValue list, std::size_t most) {
  if (!list.is(JsonKind::array) || list.size() <= most) return true;
  fail(list,
       "has " + std::to_string(list.size()) + " items, and the limit is " + std::to_string(most),
       Code::too_large);
  return false;
}

std::size_t FieldReader::choice(JsonValue value, std::span<const std::string_view> names) {
  for (std::size_t i = 0; value.is(JsonKind::string) && i < names.size(); ++i) {
    if (names[i] == value.string()) return i;
  }
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) choices += i + 1 == names.size() ? " or " : ", ";
    choices += text::quote(names[i]);
  }
  fail(value, must_be(choices, value));
  return 0;
}

double FieldReader::amount(JsonValue value) {
  if (value.is(JsonKind::number) && value.number() >= 0) return value.number();
  fail(value, must_be("a number, 0 or more", value));
  return 0;
}

std::uint64_t FieldReader::whole(JsonValue value, std::uint64_t least, std::uint64_t most) {
  if (is_integral(value) &&
      (value.is_whole() || (value.number() >= 0 && value.number() < 0x1p64))) {
    const std::uint64_t given =
        value.is_whole() ? value.whole() : static_cast<std::uint64_t>(value.number());
    if (given >= least && given <= most) return given;
  }
  const bool open_ended = most == std::numeric_limits<std::uint64_t>::max();
  fail(value, must_be("a whole number from " + std::to_string(least) + " to " +
                          (open_ended ? "2^64 - 1" : std::to_string(most)),
                      value));
  return least;
}

// Whether it is inside the grid is the engine's to say; this leaves room for sums of two.
std::int32_t FieldReader::coordinate(JsonValue value) {
  constexpr double kFarthest = 1e9;
  if (!is_integral(value)) {
    fail(value, must_be("a whole number", value));
  } else if (std::abs(value.number()) > kFarthest) {
    fail(value, "is " + describe_value(value) + ", which is outside any grid", Code::out_of_bounds);
  } else {
    return static_cast<std::int32_t>(value.number());
  }
  return 0;
}

// A point or a rect as it was written.
struct FieldReader::Place : Rect {
  std::int32_t floor = 0;

  template <auto kMember>
  static void read(FieldReader& in, JsonValue value, Place& place) {
    place.*kMember = in.coordinate(value);
  }
};

// The last of `parts` is the floor, which may be left out. It comes back folded into y.
FieldReader::Place FieldReader::place(JsonValue value, std::span<const Field<Place>> parts,
                                      std::string_view what) {
  Place read;
  if (value.is(JsonKind::array) &&
      (value.size() == parts.size() - 1 || value.size() == parts.size())) {
    const Field<Place>* part = parts.data();
    for (const JsonValue item : value) (part++)->read(*this, item, read);
  } else if (expect(value, JsonKind::object, what)) {
    object(value, Fields(parts, read));
  }
  if (std::abs(read.y) > kMaxAddressY) {
    fail(value, "has a y of " + std::to_string(read.y) + ", which is outside any grid",
         Code::out_of_bounds);
  } else if (read.floor < 0 || read.floor >= kMaxFloors) {
    fail(value,
         "is on floor " + std::to_string(read.floor) +
             ", which is outside any grid; floors are 0 to " + std::to_string(kMaxFloors - 1),
         Code::out_of_bounds);
  } else {
    read.y = address_on(read.floor, {read.x, read.y}).y;
  }
  return read;
}

Point FieldReader::point(JsonValue value) {
  static constexpr Field<Place> kParts[] = {
      {"x", Place::read<&Place::x>, kRequired},
      {"y", Place::read<&Place::y>, kRequired},
      {"floor", Place::read<&Place::floor>},
  };
  const Place read = place(value, kParts, "a point, [x, y] or [x, y, floor]");
  return {read.x, read.y};
}

std::vector<Point> FieldReader::points(JsonValue value) {
  return list(value, "a list of points", [this](JsonValue item) { return point(item); });
}

Rect FieldReader::rect(JsonValue value) {
  static constexpr Field<Place> kParts[] = {
      {"x", Place::read<&Place::x>, kRequired},
      {"y", Place::read<&Place::y>, kRequired},
      {"width", Place::read<&Place::width>, kRequired},
      {"height", Place::read<&Place::height>, kRequired},
      {"floor", Place::read<&Place::floor>},
  };
  const Place read = place(value, kParts, "[x, y, width, height], with or without a floor");
  if (read.width < 1 || read.height < 1) fail(value, "needs a width and a height of 1 or more");
  return {read.x, read.y, read.width, read.height};
}

Weight FieldReader::weight(JsonValue value, bool& rounded) {
  std::optional<double> cost;
  if (value.is(JsonKind::number)) cost = value.number();
  if (value.is(JsonKind::string)) {
    if (value.string() == "wall") return kWall;
    cost = value.string() == "open" ? 1 : parse_number(value.string());
  }
  const std::optional<Weight> read = cost ? weight_of(*cost) : std::nullopt;
  if (!cost || !read) {
    fail(value, must_be("a cost from 0.001 to 10000, or \"wall\"", value));
    return kWall;
  }
  rounded = is_rounded(*cost);
  return *read;
}

std::vector<Terrain> FieldReader::legend(JsonValue value, std::vector<std::string>* warnings) {
  std::vector<Terrain> terrains;
  if (!expect(value, JsonKind::object, "an object of terrains and their costs")) return terrains;
  if (value.size() > Legend::kMaxTerrains) {
    fail(value, "has more than " + std::to_string(Legend::kMaxTerrains) + " terrains",
         Code::too_large);
  }
  for (const JsonValue key : value) {
    if (failed()) break;
    bool rounded = false;
    terrains.push_back({terrain_name(key.string()), weight(key.value(), rounded)});
    if (rounded && warnings != nullptr) warn_of_rounding(key.string(), *warnings);
  }
  return terrains;
}

void warn_of_rounding(std::string_view name, std::vector<std::string>& warnings) {
  constexpr std::size_t kMostWarnings = 10;
  if (warnings.size() >= kMostWarnings) return;
  std::string warning = "the cost of " + text::quote(name) + " was rounded to thousandths";
  if (std::ranges::find(warnings, warning) == warnings.end())
    warnings.push_back(std::move(warning));
}

}  // namespace gridpath::wire
