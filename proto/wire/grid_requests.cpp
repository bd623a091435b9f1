// Requests about grids themselves: edit, list, summary, export, history and delete.
#include <algorithm>
#include <cmath>

#include "proto/wire/passage_fields.hpp"
#include "proto/wire/shared_fields.hpp"

namespace gridpath::wire {
namespace {

// One edit as it was written, before its form is checked.
struct WrittenEdit {
  std::optional<Point> at;
  std::optional<Rect> rect;
  std::optional<std::string> to;
  std::optional<std::vector<std::string>> rows;
};

std::string read_terrain(FieldReader& in, JsonValue value) {
  if (value.is(JsonKind::number)) return terrain_name(value.number());
  if (!in.expect(value, JsonKind::string, "a terrain, a cost or \"original\"")) return "";
  return std::string(value.string());
}

std::vector<std::string> read_stamp(FieldReader& in, JsonValue value) {
  auto rows = in.list(value, "a list of strings",
                      [&in](JsonValue row) { return std::string(in.string(row)); });
  if (rows.empty()) in.fail(value, "needs at least one row");
  return rows;
}

constexpr Field<WrittenEdit> kOneEditFields[] = {
    {"at", [](auto& in, auto v, auto& edit) { edit.at = in.point(v); }},
    {"rect", [](auto& in, auto v, auto& edit) { edit.rect = in.rect(v); }},
    {"to", [](auto& in, auto v, auto& edit) { edit.to = read_terrain(in, v); }},
    {"rows", [](auto& in, auto v, auto& edit) { edit.rows = read_stamp(in, v); }},
};

Edit read_one_edit(FieldReader& in, JsonValue value) {
  WrittenEdit written;
  in.object(value, Fields(kOneEditFields, written));
  if (written.at.has_value() == written.rect.has_value()) {
    in.fail(value, R"(needs exactly one of "at" and "rect")");
  } else if (written.to.has_value() == written.rows.has_value()) {
    in.fail(value, R"(needs exactly one of "to" and "rows")");
  } else if (written.rows && written.rect) {
    in.fail(value, R"(must place its "rows" with "at", not "rect")");
  }
  const Point at = written.at.value_or(Point{});
  return {written.rect.value_or(Rect{at.x, at.y, 1, 1}), std::move(written.to).value_or(""),
          std::move(written.rows).value_or(std::vector<std::string>{}), written.rect.has_value()};
}

void read_edit_list(FieldReader& in, JsonValue value, EditRequest& request) {
  request.edits.edits =
      in.list(value, "a list of edits", [&in](JsonValue item) { return read_one_edit(in, item); });
  for (const Edit& edit : request.edits.edits) {
    if (is_rounded(parse_number(edit.to).value_or(0))) warn_of_rounding(edit.to, request.warnings);
  }
}

void read_links(FieldReader& in, JsonValue value, EditRequest& request) {
  if (!in.check_length(value, Links::kMost)) return;
  request.edits.passages.links = in.list(value, "a list of links", [&](JsonValue item) {
    return read_link(in, item, request.warnings);
  });
}

void read_removed_links(FieldReader& in, JsonValue value, EditRequest& request) {
  if (!in.check_length(value, Links::kMost)) return;
  request.edits.passages.remove_links =
      in.list(value, "a list of ids", [&in](JsonValue id) { return std::string(in.string(id)); });
}

template <std::vector<Barrier> PassageEdits::*kList>
void read_barriers(FieldReader& in, JsonValue value, EditRequest& request) {
  if (!in.check_length(value, Barriers::kMost)) return;
  request.edits.passages.*kList = in.list(value, "a list of barriers",
                                          [&in](JsonValue item) { return read_barrier(in, item); });
}

// A longer page than there can be is not an error: `next` leads to the rest.
std::size_t read_page_limit(FieldReader& in, JsonValue value) {
  return std::min<std::uint64_t>(in.whole(value, 1), ListRequest::kMaxLimit);
}

std::chrono::milliseconds read_ttl(FieldReader& in, JsonValue value) {
  const double seconds = value.is(JsonKind::number) ? value.number() : -1;
  if (seconds != 0 && (seconds < 0.001 || seconds > 1e9)) {
    in.fail(value, "must be a number from 0.001 to 1000000000, or 0 to keep the grid for ever");
    return {};
  }
  return std::chrono::milliseconds(static_cast<std::int64_t>(std::ceil(seconds * 1000)));
}

// A query string gives `after` as text, since in a listing it is a name.
std::uint64_t read_after(FieldReader& in, JsonValue value) {
  const std::int64_t spelt = value.is(JsonKind::string) ? value.as_integer().value_or(-1) : -1;
  return spelt >= 0 ? spelt : in.whole(value);
}

void read_wait(FieldReader& in, JsonValue value, GridRequest& request) {
  constexpr std::string_view kWaits[] = {"index"};
  in.choice(value, kWaits);
  request.wait_for_index = true;
}

// An edit needs at least one of these.
constexpr Field<EditRequest> kChangeFields[] = {
    {"edits", read_edit_list},
    {"legend", [](auto& in, auto v, auto& to) { to.edits.legend = in.legend(v, &to.warnings); }},
    {"links", read_links},
    {"remove_links", read_removed_links},
    {"barriers", read_barriers<&PassageEdits::barriers>},
    {"remove_barriers", read_barriers<&PassageEdits::remove_barriers>},
    {"ttl_s", [](auto& in, auto v, auto& to) { to.ttl = read_ttl(in, v); }},
};

constexpr Field<EditRequest> kEditFields[] = {
    {"keep_connected", [](auto& in, auto v, auto& to) { to.keep_connected = read_pairs(in, v); }},
    {"dry_run", [](auto& in, auto v, auto& to) { to.dry_run = in.boolean(v); }},
};

constexpr Field<ListRequest> kListFields[] = {
    {"limit", [](auto& in, auto v, auto& to) { to.limit = read_page_limit(in, v); }},
    {"after", [](auto& in, auto v, auto& to) { to.after = in.string(v); }},
    {"prefix", [](auto& in, auto v, auto& to) { to.prefix = in.string(v); }},
};

// `follow` has only the first.
constexpr Field<HistoryRequest> kHistoryFields[] = {
    {"after", [](auto& in, auto v, auto& to) { to.after = read_after(in, v); }},
    {"limit", [](auto& in, auto v, auto& to) { to.limit = read_page_limit(in, v); }},
};

constexpr Field<GridRequest> kSummaryFields[] = {{"wait", read_wait}};

constexpr Field<GridRequest> kExportFields[] = {
    {"format", [](auto& in, auto v, auto& to) { to.format = in.string(v); }},
};

Result<GridRequest> read_grid_request(JsonValue fields, const Field<GridRequest> (&own)[1]) {
  FieldReader in(fields);
  GridRequest request;
  in.object(fields, Fields(own, request), Fields(kConditionFields, request.versioning),
            Fields(kMinVersionField, request.versioning),
            Fields(kAtVersionField, request.versioning));
  if (request.wait_for_index && request.versioning.at_version) {
    in.fail(fields["at_version"], "cannot go with wait, as no index is built of a past version");
  }
  return in.finish(std::move(request));
}

Result<HistoryRequest> read_history_request(JsonValue fields,
                                            std::span<const Field<HistoryRequest>> own) {
  FieldReader in(fields);
  HistoryRequest request;
  in.object(fields, Fields(own, request), Fields(kConditionFields, request.versioning),
            Fields(kMinVersionField, request.versioning));
  return in.finish(std::move(request));
}

}  // namespace

Result<EditRequest> read_edit(JsonValue fields) {
  FieldReader in(fields);
  EditRequest request;
  in.object(fields, Fields(kChangeFields, request), Fields(kEditFields, request),
            Fields(kConditionFields, request.versioning));
  const auto is_given = [&](const Field<EditRequest>& field) { return fields.has(field.name); };
  if (!in.failed() && std::ranges::none_of(kChangeFields, is_given))
    in.fail_missing(fields, "edits");
  return in.finish(std::move(request));
}

Result<ListRequest> read_list(JsonValue fields) { return read_object(fields, kListFields); }

Result<GridRequest> read_summary(JsonValue fields) {
  return read_grid_request(fields, kSummaryFields);
}

Result<GridRequest> read_export(JsonValue fields) {
  return read_grid_request(fields, kExportFields);
}

Result<HistoryRequest> read_history(JsonValue fields) {
  return read_history_request(fields, kHistoryFields);
}

Result<HistoryRequest> read_follow(JsonValue fields) {
  return read_history_request(fields, std::span(kHistoryFields).first(1));
}

Result<GridRequest> read_conditions(JsonValue fields) {
  FieldReader in(fields);
  GridRequest request;
  in.object(fields, Fields(kConditionFields, request.versioning));
  return in.finish(std::move(request));
}

}  // namespace gridpath::wire
