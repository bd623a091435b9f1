#include "proto/wire/passage_fields.hpp"

#include <cmath>

namespace gridpath::wire {
namespace {

struct WrittenLink : LinkEdit {
  bool rounded = false;
};

void read_link_cost(FieldReader& in, JsonValue value, WrittenLink& link) {
  if (!in.expect(value, JsonKind::number, "a number from 0.001 to 1000000")) return;
  const double thousandths = value.number() * kUnitWeight;
  if (thousandths < 1 || thousandths > Link::kDearest) {
    return in.fail(value, "must be a number from 0.001 to 1000000");
  }
  link.cost = static_cast<Weight>(std::llround(thousandths));
  link.rounded = static_cast<double>(link.cost) / kUnitWeight != value.number();
}

void read_link_terrain(FieldReader& in, JsonValue value, WrittenLink& link) {
  if (value.is(JsonKind::number)) {
    link.terrain = terrain_name(value.number());
  } else if (in.expect(value, JsonKind::string, "a terrain's name")) {
    link.terrain = value.string();
  }
}

void read_between(FieldReader& in, JsonValue value, Barrier& barrier) {
  if (!value.is(JsonKind::array) || value.size() != 2) {
    return in.fail(value, "must be two points, such as [[1,0],[2,0]]");
  }
  JsonValue::Iterator item = value.begin();
  barrier.from = in.point(*item);
  ++item;
  barrier.to = in.point(*item);
}

constexpr Field<WrittenLink> kLinkFields[] = {
    {"id", [](auto& in, auto v, auto& link) { link.id = in.string(v); }, kRequired},
    {"from", [](auto& in, auto v, auto& link) { link.from = in.point(v); }, kRequired},
    {"to", [](auto& in, auto v, auto& link) { link.to = in.point(v); }, kRequired},
    {"cost", read_link_cost},
    {"one_way", [](auto& in, auto v, auto& link) { link.one_way = in.boolean(v); }},
    {"terrain", read_link_terrain},
};

constexpr Field<Barrier> kBarrierFields[] = {
    {"between", read_between, kRequired},
    {"one_way", [](auto& in, auto v, auto& barrier) { barrier.one_way = in.boolean(v); }},
};

}  // namespace

LinkEdit read_link(FieldReader& in, JsonValue value, std::vector<std::string>& warnings) {
  WrittenLink link;
  in.object(value, Fields(kLinkFields, link));
  if (link.rounded) warn_of_rounding(link.id, warnings);
  return std::move(static_cast<LinkEdit&>(link));
}

Barrier read_barrier(FieldReader& in, JsonValue value) {
  Barrier barrier;
  in.object(value, Fields(kBarrierFields, barrier));
  return barrier;
}

}  // namespace gridpath::wire
