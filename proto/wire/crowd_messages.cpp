// A state travels as its words in hexadecimal, the last of which is a checksum of the rest.
#include "proto/wire/crowd_messages.hpp"

#include <zlib.h>

#include <boost/algorithm/hex.hpp>
#include <iterator>

#include "proto/wire/shared_fields.hpp"

namespace gridpath::wire {
namespace {

using Words = std::vector<std::uint32_t>;

std::uint32_t checksum_of(std::span<const std::uint32_t> words) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(words.data()), words.size_bytes());
}

std::string state_text(Words words) {
  words.push_back(checksum_of(words));
  std::string text(words.size() * 2 * sizeof(std::uint32_t), '0');
  boost::algorithm::hex_lower(words, text.begin());
  return text;
}

Words read_state(FieldReader& in, JsonValue value) {
  Words words;
  try {
    boost::algorithm::unhex(in.string(value), std::back_inserter(words));
  } catch (const boost::algorithm::hex_decode_error&) {
    words.clear();
  }
  if (words.size() < 2 || words.back() != checksum_of({words.begin(), words.end() - 1})) {
    in.fail(value, "is damaged; pass that of the last answer as it came, or none");
    return {};
  }
  words.pop_back();
  return words;
}

constexpr Field<PlanUnit> kUnitFields[] = {
    {"start", [](auto& in, auto v, auto& to) { to.start = in.point(v); }, kRequired},
    {"goal", [](auto& in, auto v, auto& to) { to.goal = in.point(v); }},
    {"size", [](auto& in, auto v, auto& to) { to.size = read_unit_size(in, v); }},
};

void read_units(FieldReader& in, JsonValue value, PlanQuery& query) {
  if (!in.check_length(value, PlanQuery::kMostUnits)) return;
  query.units = in.list(value, "a list of {start, goal} units", [&in](JsonValue item) {
    PlanUnit unit;
    in.object(item, Fields(kUnitFields, unit));
    return unit;
  });
}

void read_horizon(FieldReader& in, JsonValue value, PlanQuery& query) {
  query.horizon = static_cast<std::uint32_t>(in.whole(value, 1, PlanQuery::kLongestHorizon));
}

constexpr Field<PlanQuery> kPlanFields[] = {
    {"units", read_units, kRequired},
    {"goal", [](auto& in, auto v, auto& to) { to.goal = in.point(v); }},
    {"seed", [](auto& in, auto v, auto& to) { to.seed = in.whole(v); }},
    {"improve_ms", [](auto& in, auto v, auto& to) { to.improve_ms = in.amount(v); }},
    {"timeout_ms", [](auto& in, auto v, auto& to) { to.timeout_ms = in.amount(v); }},
    {"horizon", read_horizon},
    {"state", [](auto& in, auto v, auto& to) { to.state = read_state(in, v); }},
};

void write_plans(JsonWriter& out, const Grid& grid, std::span<const UnitPlan> plans) {
  out.key("plans").begin_array();
  for (const UnitPlan& plan : plans) {
    if (out.over_limit()) break;
    out.begin_object().key("goal").cell(grid.lattice(), plan.goal);
    out.key("waypoints").cells(grid.lattice(), plan.waypoints);
    write_links_taken(out, grid, plan.jumps);
    out.end_object();
  }
  out.end_array();
}

}  // namespace

Result<QueryRequest<PlanQuery>> read_plan(JsonValue fields) {
  FieldReader in(fields);
  QueryRequest<PlanQuery> request;
  read_query_object(in, fields, request, Fields(kPlanFields, request.query),
                    Fields(kLeaveWallField, request.query.movement));
  return in.finish(std::move(request));
}

void write_answer(JsonWriter& out, const PlanAnswer& answer, const Provenance& from) {
  out.begin_object().key("status").word(name_of(answer.status));
  if (answer.reason != PlanReason::none) {
    out.key("reason").word(name_of(answer.reason)).key("units").integers(answer.units);
  } else {
    out.key("steps").integer(answer.steps).key("sum_of_steps").integer(answer.sum_of_steps);
    out.key("lower_bound").integer(answer.lower_bound);
  }
  write_plans(out, from.grid, answer.plans);
  if (!answer.state.empty()) out.key("state").word(state_text(answer.state));
  end_answer(out, answer.stats, from);
}

}  // namespace gridpath::wire
