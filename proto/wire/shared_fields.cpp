#include "proto/wire/shared_fields.hpp"

#include "core/grid/movement.hpp"
#include "proto/wire/tactics_fields.hpp"

namespace gridpath::wire {
namespace {

Diagonal read_rule(FieldReader& in, JsonValue value) { return read_enum<Diagonal, 4>(in, value); }

std::int32_t read_unit_side(FieldReader& in, JsonValue value) {
  return static_cast<std::int32_t>(in.whole(value, 1, kMaxSide));
}

DiagonalCost read_diagonal_cost(FieldReader& in, JsonValue value) {
  if (!in.expect(value, JsonKind::number, "a number from 1 to 2")) return kRootTwo;
  const std::optional<DiagonalCost> cost = diagonal_cost_of(value.number());
  if (!cost) in.fail(value, "must be a number from 1 to 2");
  return cost.value_or(kRootTwo);
}

constexpr Field<ConnectedPair> kPairFields[] = {
    {"from", [](auto& in, auto v, auto& pair) { pair.from = in.point(v); }, kRequired},
    {"to", [](auto& in, auto v, auto& pair) { pair.to = in.point(v); }, kRequired},
    {"diagonal", [](auto& in, auto v, auto& pair) { pair.diagonal = read_rule(in, v); }},
    {"costs", [](auto& in, auto v, auto& pair) { pair.costs = in.legend(v); }},
    {"size", [](auto& in, auto v, auto& pair) { pair.size = read_unit_size(in, v); }},
    {"diagonal_cost",
     [](auto& in, auto v, auto& pair) { pair.diagonal_cost = read_diagonal_cost(in, v); }},
};

}  // namespace

constinit const Field<Versioning> kConditionFields[] = {
    {"if_version", [](auto& in, auto v, auto& to) { to.if_version = in.whole(v); }},
    {"if_id", [](auto& in, auto v, auto& to) { to.if_id = in.string(v); }},
};

constinit const Field<Versioning> kMinVersionField[] = {
    {"min_version", [](auto& in, auto v, auto& to) { to.min_version = in.whole(v); }},
};

constinit const Field<Versioning> kAtVersionField[] = {
    {"at_version", [](auto& in, auto v, auto& to) { to.at_version = in.whole(v); }},
};

constinit const Field<Movement> kMovementFields[] = {
    {"diagonal", [](auto& in, auto v, auto& to) { to.diagonal = read_rule(in, v); }},
    {"costs", [](auto& in, auto v, auto& to) { to.costs = in.legend(v); }},
    {"avoid", [](auto& in, auto v, auto& to) { to.avoid = in.points(v); }},
    {"size", [](auto& in, auto v, auto& to) { to.size = read_unit_size(in, v); }},
    {"diagonal_cost",
     [](auto& in, auto v, auto& to) { to.diagonal_cost = read_diagonal_cost(in, v); }},
    {"zones", [](auto& in, auto v, auto& to) { to.zones = read_zones(in, v); }},
    {"clearance", [](auto& in, auto v, auto& to) { to.clearance = read_clearance(in, v); }},
};

constinit const Field<Movement> kLeaveWallField[] = {
    {"leave_wall", [](auto& in, auto v, auto& to) { to.leave_wall = in.boolean(v); }},
};

UnitSize read_unit_size(FieldReader& in, JsonValue value) {
  if (!value.is(JsonKind::array) || value.size() != 2) {
    const bool is_number = in.expect(value, JsonKind::number, "a whole number or [width, height]");
    return is_number ? read_unit_side(in, value) : 1;
  }
  JsonValue::Iterator side = value.begin();
  const std::int32_t width = read_unit_side(in, *side);
  ++side;
  return {width, read_unit_side(in, *side)};
}

std::vector<ConnectedPair> read_pairs(FieldReader& in, JsonValue value) {
  return in.list(value, "a list of {from, to} pairs", [&in](JsonValue item) {
    ConnectedPair pair;
    in.object(item, Fields(kPairFields, pair));
    return pair;
  });
}

}  // namespace gridpath::wire
