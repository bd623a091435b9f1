// The public header's Map, over a IndexedGrid.
#include <algorithm>
#include <string>

#include "core/index/index.hpp"
#include "core/query/path/path.hpp"
#include "gridpath/gridpath.hpp"

namespace gridpath {
namespace {

constexpr std::size_t kLibraryCacheBytes = std::size_t{64} << 20;

Point point_at(Cell cell) { return {cell.x, cell.y}; }

std::vector<Point> points_at(const std::vector<Cell>& cells) {
  std::vector<Point> points(cells.size());
  std::ranges::transform(cells, points.begin(), point_at);
  return points;
}

// The terrain that has this cost, added if need be.
Expected<TerrainId> terrain_costing(Legend& legend, double cost) {
  const auto weight = cost == 0 ? kWall : weight_of(cost);
  if (!weight) {
    return EngineError{
        ErrorKind::invalid_grid,
        "a cost is from 0.001 to 10000, or 0 for a wall, not " + std::to_string(cost)};
  }
  return legend.set(std::to_string(*weight), *weight);
}

Expected<GridPtr> grid_of_costs(int width, std::span<const double> costs, DiagonalRule rule) {
  if (width < 1 || costs.empty() || costs.size() % width != 0 || costs.size() > kMaxCells) {
    return EngineError{ErrorKind::invalid_grid, "a map needs whole rows, and from 1 to " +
                                                    std::to_string(kMaxCells) + " cells in all"};
  }
  GridData data{width, static_cast<std::int32_t>(costs.size() / width), static_cast<Diagonal>(rule),
                Legend()};
  data.cells.resize(costs.size());
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const bool repeated = i > 0 && costs[i] == costs[i - 1];
    const auto id = repeated ? data.cells[i - 1] : terrain_costing(data.legend, costs[i]);
    if (!id)
      return EngineError{id.error().kind, "cell " + std::to_string(i) + ": " + id.error().detail};
    data.cells[i] = *id;
  }
  return Grid::create(data);
}

Expected<std::vector<double>> costs_of_rows(const std::vector<std::string>& rows) {
  std::vector<double> costs;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    const auto bad = [&](const std::string& what) {
      return EngineError{ErrorKind::invalid_grid, "row " + std::to_string(y) + " " + what};
    };
    if (rows[y].size() != rows[0].size()) return bad("is not as long as the first");
    for (const char symbol : rows[y]) {
      const char digit = symbol == '.' ? '1' : symbol == '#' ? '0' : symbol;
      if (digit < '0' || digit > '9') return bad("has a symbol other than '.', '#' or a digit");
      costs.push_back(digit - '0');
    }
  }
  return costs;
}

std::nullopt_t report(const EngineError& failure, std::string* error) {
  if (error != nullptr) *error = failure.detail;
  return std::nullopt;
}

}  // namespace

// The public enumerations are cast to and from the internal ones.
static_assert(static_cast<Diagonal>(DiagonalRule::one_corner) == Diagonal::one_corner);
static_assert(static_cast<Shape>(PathShape::smooth) == Shape::smooth);
static_assert(static_cast<Path::Status>(PathStatus::no_path) == Path::Status::no_path);

struct Map::State {
  IndexedGridPtr indexed;
  std::shared_ptr<QueryCache> cache;  // One for a map and all that is copied from it.
};

Map::Map(std::shared_ptr<const State> state) : state_(std::move(state)) {}

std::optional<Map> Map::from_rows(const std::vector<std::string>& rows, DiagonalRule rule,
                                  std::string* error) {
  const auto costs = costs_of_rows(rows);
  if (!costs) return report(costs.error(), error);
  return from_costs(rows.empty() ? 0 : static_cast<int>(rows[0].size()), *costs, rule, error);
}

std::optional<Map> Map::from_costs(int width, std::span<const double> costs, DiagonalRule rule,
                                   std::string* error) {
  const auto grid = grid_of_costs(width, costs, rule);
  if (!grid) return report(grid.error(), error);
  return Map(std::make_shared<State>(State{std::make_shared<IndexedGrid>(*grid),
                                           std::make_shared<QueryCache>(kLibraryCacheBytes)}));
}

int Map::width() const { return state_->indexed->grid().width(); }
int Map::height() const { return state_->indexed->grid().height(); }

double Map::cost(Cell cell) const {
  const Grid& grid = state_->indexed->grid();
  return grid.contains(point_at(cell)) ? to_units(kStraightLength * grid.weight(point_at(cell)))
                                       : 0;
}

bool Map::set_cost(Cell cell, double cost) {
  const Grid& grid = state_->indexed->grid();
  auto legend = std::make_shared<Legend>(grid.legend());
  const auto id = terrain_costing(*legend, cost);
  if (!id) return false;
  if (legend->size() == grid.legend().size()) legend = nullptr;
  const auto next = grid.patched({std::move(legend), {{point_at(cell), 1, *id}}});
  if (!next) return false;
  state_ = std::make_shared<State>(State{state_->indexed->branch(*next), state_->cache});
  return true;
}

bool Map::build_index() const {
  const IndexedGrid& indexed = *state_->indexed;
  return !indexed.own_indexes().empty() || !indexed.build_indexes().empty();
}

bool Map::connected(Cell a, Cell b) const {
  const Grid& grid = state_->indexed->grid();
  return grid.contains(point_at(a)) && grid.contains(point_at(b)) &&
         grid.connected(point_at(a), point_at(b), grid.diagonal());
}

Path Map::find_path(Cell start, Cell goal, const PathOptions& options) const {
  const PathQuery query{.start = point_at(start),
                        .goal = point_at(goal),
                        .via = points_at(options.via),
                        .deterministic = options.deterministic,
                        .shape = static_cast<Shape>(options.shape),
                        .movement = {.avoid = points_at(options.avoid), .size = options.size},
                        .range = options.range,
                        .partial = options.partial,
                        .max_cost = options.max_cost,
                        .max_expanded = options.max_expanded};
  const auto answer = gridpath::find_path(*state_->indexed, query, {.cache = state_->cache.get()});
  if (!answer) return {.status = Path::Status::invalid, .reason = answer.error().detail};

  Path path{.status = static_cast<Path::Status>(answer->status),
            .reason = std::string(name_of(answer->reason))};
  path.waypoints.reserve(answer->waypoints.size());
  for (const Point p : answer->waypoints) path.waypoints.push_back({p.x, p.y});
  if (answer->cost != kNoCost) path.cost = to_units(answer->cost);
  return path;
}

}  // namespace gridpath
