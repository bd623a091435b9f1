// Flow fields: one flood towards the goals, kept for every query with the same goals and movement.
#include <algorithm>
#include <memory>

#include "core/query/checks.hpp"
#include "core/query/flood.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/game/nearest.hpp"

namespace gridpath {
namespace {

// For the whole grid, row by row. Distances are eight times the size, and are kept only if asked.
struct WholeField {
  std::string directions;
  std::vector<Cost> distances;
  MemoryCharge charge{MemoryUse::caches};
};

std::optional<EngineError> check_flow_query(const Grid& grid, const FlowFieldQuery& query) {
  if (auto error = check_not_empty(query.goals, "goals")) return error;
  if (auto error = check_inside(grid, query.goals, "goals")) return error;
  if (!query.rect) return std::nullopt;
  const Rect rect = *query.rect;
  if (rect.width < 1 || rect.height < 1) {
    return EngineError{
        ErrorKind::invalid_argument, "rect is x, y, width, height, and cannot be empty", {"rect"}};
  }
  if (auto error = check_inside(grid, {rect.x, rect.y}, "rect")) return error;
  if (rect.width <= grid.width() - rect.x && rect.height <= grid.height() - rect.y) return {};
  return EngineError{ErrorKind::out_of_bounds,
                     "rect (x, y, width, height) runs past the edge of the " +
                         std::to_string(grid.width()) + "x" + std::to_string(grid.height()) +
                         " grid",
                     {"rect"}};
}

std::string field_key(const Grid& grid, std::span<const Point> goals, const Movement& movement) {
  std::string key = "f";
  append_key(key, grid.serial(), movement.diagonal.value_or(grid.diagonal()), movement.size,
             goals.size(), movement.avoid.size());
  for (const Point goal : goals) append_key(key, goal);
  for (const Point cell : movement.avoid) append_key(key, cell);
  for (const Terrain& terrain : movement.costs) {
    if (const auto id = grid.legend().resolve(terrain.name)) append_key(key, *id, terrain.weight);
  }
  return key;
}

std::shared_ptr<const WholeField> read_field(const Flood& flood, bool distances) {
  // A unit goes against the direction in which the flood arrived.
  constexpr std::string_view kKeyByArrival = "2864319750";
  const Rect all = flood.window();
  auto field = std::make_shared<WholeField>();
  field->directions.resize(static_cast<std::size_t>(all.width) * all.height);
  field->distances.reserve(distances ? field->directions.size() : 0);
  field->charge.set(field->directions.size() + field->distances.capacity() * sizeof(Cost));

  char* direction = field->directions.data();
  for (std::int32_t y = 0; y < all.height; ++y) {
    for (const std::uint8_t arrival : flood.arrival_row(y)) *direction++ = kKeyByArrival[arrival];
    const std::span<const Cost> costs = flood.cost_row(y);
    if (distances) field->distances.insert(field->distances.end(), costs.begin(), costs.end());
  }
  return field;
}

template <class Cells>
Cells crop(const Cells& whole, std::int32_t width, Rect rect) {
  Cells part;
  part.reserve(static_cast<std::size_t>(rect.width) * rect.height);
  for (std::int32_t y = rect.y; y < rect.y + rect.height; ++y) {
    const auto row = whole.begin() + std::ptrdiff_t{y} * width + rect.x;
    part.insert(part.end(), row, row + rect.width);
  }
  return part;
}

}  // namespace

Expected<FlowFieldAnswer> flow_field(const IndexedGrid& indexed, const FlowFieldQuery& query,
                                     const QueryContext& context) {
  const Grid& grid = indexed.grid();
  if (auto error = check_flow_query(grid, query)) return *error;
  FlowFieldAnswer answer{.rect = query.rect.value_or(Rect{0, 0, grid.width(), grid.height()}),
                         .stats = {"dijkstra"}};
  if (static_cast<std::size_t>(answer.rect.width) * answer.rect.height > context.max_items) {
    return too_many_items(context, "cells", "ask for a smaller rect", "rect");
  }

  std::vector<Point> goals = query.goals;
  std::ranges::sort(goals, reads_before);
  const std::string key = field_key(grid, goals, query.movement);
  auto field = context.cache != nullptr ? context.cache->find<WholeField>(key) : nullptr;
  answer.cached = field && !(query.distances && field->distances.empty());
  if (!answer.cached) {
    const auto unit = unit_grid_for(indexed.grid_ptr(), query.movement, {}, context);
    if (!unit) return unit.error();
    Flood flood(*unit, FloodWay::to_seeds, goals, context.deadline);
    if (!flood.settle_all()) return timed_out("the flow field");
    answer.stats.expanded = flood.settled();
    field = read_field(flood, query.distances);
    if (context.cache != nullptr) context.cache->put(key, field, field->charge.bytes());
  }

  answer.directions = crop(field->directions, grid.width(), answer.rect);
  if (query.distances) answer.distances = crop(field->distances, grid.width(), answer.rect);
  return answer;
}

}  // namespace gridpath
