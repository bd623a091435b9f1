#include "proto/wire/answers.hpp"

#include <algorithm>

#include "core/search/cpu.hpp"
#include "proto/wire/problem.hpp"
#include "proto/wire/world_writer.hpp"

namespace gridpath::wire {
namespace {

void write_version(JsonWriter& out, const Provenance& from) {
  out.key("version").integer(from.version).key("grid_id").word(from.grid_id);
}

void write_any_warnings(JsonWriter& out, const Provenance& from) {
  if (from.warnings.empty()) return;
  out.key("warnings").begin_array();
  for (const std::string& warning : from.warnings) out.string(warning);
  out.end_array();
}

void write_times(JsonWriter& out, const Provenance& from) {
  out.key("queue_us").microseconds(from.queue);
  out.key("search_us").microseconds(from.search);
  out.key("total_us").microseconds(from.total);
}

// Comparing with each move in turn is done for many cells at once, and a table look-up is not.
void write_keypad_digits(std::span<const Move> moves, char* digits) {
  static constexpr std::string_view kDigitByMove = "8246791350";
  with_best_instructions([=] {
    std::ranges::transform(moves, digits, [](Move move) {
      char digit = move >= Move::first_link ? 'L' : '\0';
#pragma GCC unroll 10
      for (std::size_t i = 0; i < kDigitByMove.size(); ++i) {
        digit |= move == static_cast<Move>(i) ? kDigitByMove[i] : '\0';
      }
      return digit;
    });
  });
}

void write_cost_rows(JsonWriter& out, std::span<const Cost> costs, std::size_t rows,
                     std::size_t columns) {
  out.begin_array();
  for (std::size_t row = 0; row < rows && !out.over_limit(); ++row) {
    out.begin_array();
    for (const Cost cost : costs.subspan(row * columns, columns)) out.cost(cost);
    out.end_array();
  }
  out.end_array();
}

void write_cell_or_null(JsonWriter& out, const Grid& grid, const std::optional<Point>& cell) {
  if (cell) {
    out.cell(grid.lattice(), *cell);
  } else {
    out.null();
  }
}

// Answers about one plain sheet of squares go without `links`.
bool tells_of_links(const Grid& grid) {
  return grid.geometry().floors > 0 || !grid.has_plain_steps();
}

void write_flow_links(JsonWriter& out, const Lattice& lattice, std::span<const FlowLink> links) {
  out.key("links").begin_array();
  for (const FlowLink& link : links) {
    if (out.over_limit()) break;
    out.begin_object().key("id").string(link.id);
    out.key("from").cell(lattice, link.from).key("to").cell(lattice, link.to).end_object();
  }
  out.end_array();
}

// `part` is some whole rows of the answer's rect.
void write_flow(JsonWriter& out, const Lattice& lattice, const FlowFieldAnswer& answer, Rect part) {
  const auto width = static_cast<std::size_t>(part.width);
  const auto height = static_cast<std::size_t>(part.height);
  const std::size_t first = width * static_cast<std::size_t>(part.y - answer.rect.y);
  out.reserve((width + 3) * height);
  out.key("rect").rect(lattice, part).key("directions").begin_array();
  std::string row(width, '0');
  for (std::size_t y = 0; y < height; ++y) {
    write_keypad_digits(std::span(answer.moves).subspan(first + y * width, width), row.data());
    out.word(row);
  }
  out.end_array();
  if (answer.distances.empty()) return;
  write_cost_rows(out.key("distances"), std::span(answer.distances).subspan(first), height, width);
}

void write_flow_floors(JsonWriter& out, const Lattice& lattice, const FlowFieldAnswer& answer) {
  out.key("floors").begin_array();
  for (std::int32_t floor = 0; floor < lattice.floor_count() && !out.over_limit(); ++floor) {
    write_flow(out.begin_object(), lattice, answer, lattice.floor_bounds(floor));
    out.end_object();
  }
  out.end_array();
}

void write_route(JsonWriter& out, const Grid& grid, const PathAnswer& answer, Shape shape) {
  out.key("status").word(name_of(answer.status));
  if (answer.reason != PathReason::none) out.key("reason").word(name_of(answer.reason));
  out.key("waypoints").cells(grid.lattice(), answer.waypoints).key("cost").cost(answer.cost);
  if (shape != Shape::none) write_links_taken(out, grid, answer.jumps);
  if (answer.length) out.key("length").number(*answer.length);
  if (answer.goal_index) out.key("goal_index").integer(*answer.goal_index);
}

void write_routes(JsonWriter& out, const Grid& grid, std::span<const PathAnswer> routes,
                  Shape shape) {
  out.key("routes").begin_array();
  for (const PathAnswer& route : routes) {
    if (out.over_limit()) break;
    write_route(out.begin_object(), grid, route, shape);
    out.end_object();
  }
  out.end_array();
}

JsonWriter& write_parent(JsonWriter& out, std::size_t parent) {
  return parent == ReachableAnswer::kNoParent ? out.null() : out.integer(parent);
}

void write_parents(JsonWriter& out, std::span<const std::size_t> parents) {
  out.begin_array();
  for (std::size_t i = 0; i < parents.size() && !out.over_limit(); ++i)
    write_parent(out, parents[i]);
  out.end_array();
}

void write_crossed(JsonWriter& out, const Lattice& lattice, std::span<const CrossedCell> cells) {
  out.key("crossed").begin_array();
  for (const CrossedCell& cell : cells) {
    if (out.over_limit()) break;
    write_parent(out.begin_cell(lattice, cell.at), cell.parent).end_array();
  }
  out.end_array();
}

void write_sight(JsonWriter& out, const Grid& grid, const std::optional<Point>& blocked_at) {
  write_cell_or_null(out.key("clear").boolean(!blocked_at).key("blocked_at"), grid, blocked_at);
}

// The answer's own `clear` and `blocked_at` are those of the first pair that is blocked, if any.
void write_sights(JsonWriter& out, const Grid& grid,
                  std::span<const std::optional<Point>> results) {
  const auto blocked = std::ranges::find_if(results, [](const auto& at) { return at.has_value(); });
  write_sight(out, grid, blocked == results.end() ? std::nullopt : *blocked);
  out.key("results").begin_array();
  for (const std::optional<Point>& blocked_at : results) {
    if (out.over_limit()) break;
    write_sight(out.begin_object(), grid, blocked_at);
    out.end_object();
  }
  out.end_array();
}

void write_seen(JsonWriter& out, const Lattice& lattice, const SeenCells& cells) {
  const auto width = static_cast<std::size_t>(cells.rect.width);
  out.reserve((width + 3) * static_cast<std::size_t>(cells.rect.height));
  out.key("rect").rect(lattice, cells.rect).key("rows").begin_array();
  for (std::size_t first = 0; first < cells.seen.size() && !out.over_limit(); first += width) {
    out.word(std::string_view(cells.seen).substr(first, width));
  }
  out.end_array();
}

void write_seen_floors(JsonWriter& out, const Lattice& lattice, std::span<const SeenCells> floors) {
  out.key("floors").begin_array();
  for (const SeenCells& floor : floors) {
    if (out.over_limit()) break;
    write_seen(out.begin_object(), lattice, floor);
    out.end_object();
  }
  out.end_array();
}

}  // namespace

void end_answer(JsonWriter& out, const QueryStats& stats, const Provenance& from) {
  write_any_warnings(out, from);
  write_version(out, from);
  out.key("stats").begin_object();
  out.key("algorithm").word(stats.algorithm).key("expanded").integer(stats.expanded);
  write_times(out, from);
  out.end_object().end_object();
}

void write_links_taken(JsonWriter& out, const Grid& grid, std::span<const RouteJump> jumps) {
  if (!tells_of_links(grid)) return;
  out.key("links").begin_array();
  for (const RouteJump& jump : jumps) {
    if (jump.link.empty() || out.over_limit()) continue;
    out.begin_object().key("id").string(jump.link).key("at").integer(jump.at).end_object();
  }
  out.end_array();
}

void write_answer(JsonWriter& out, const PathAnswer& answer, const Provenance& from,
                  const PathQuery& query) {
  write_route(out.begin_object(), from.grid, answer, query.shape);
  if (query.count) write_routes(out, from.grid, answer.routes, query.shape);
  if (query.trace > 0) out.key("trace").cells(from.grid.lattice(), answer.trace);
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const FlowFieldAnswer& answer, const Provenance& from,
                  const FlowFieldQuery& query) {
  const Lattice& lattice = from.grid.lattice();
  write_flow(out.begin_object(), lattice, answer, query.rect.value_or(lattice.floor_bounds(0)));
  if (!query.rect && lattice.geometry().floors > 0) write_flow_floors(out, lattice, answer);
  if (tells_of_links(from.grid)) write_flow_links(out, lattice, answer.links);
  out.key("cached").boolean(answer.cached);
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const ReachableAnswer& answer, const Provenance& from,
                  const ReachableQuery& query) {
  out.begin_object().key("cells").begin_array();
  for (const ReachedCell& cell : answer.cells) {
    if (out.over_limit()) break;
    out.begin_cell(from.grid.lattice(), cell.at).cost(cell.cost).end_array();
  }
  out.end_array();
  if (query.parents) write_parents(out.key("parents"), answer.parents);
  if (query.parents && !query.no_stop.empty()) {
    write_parents(out.key("steps_from"), answer.steps_from);
    write_crossed(out, from.grid.lattice(), answer.crossed);
  }
  if (query.sample) out.key("seed").integer(query.seed);
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const MatrixAnswer& answer, const Provenance& from,
                  const MatrixQuery& query) {
  out.begin_object().key("costs");
  write_cost_rows(out, answer.costs, query.sources.size(), query.targets.size());
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const SightAnswer& answer, const Provenance& from,
                  const SightQuery& query) {
  if (query.pairs) {
    write_sights(out.begin_object(), from.grid, answer.results);
  } else {
    write_sight(out.begin_object(), from.grid, answer.blocked_at);
  }
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const FieldOfViewAnswer& answer, const Provenance& from) {
  const Lattice& lattice = from.grid.lattice();
  write_seen(out.begin_object(), lattice, answer.floors.front());
  if (lattice.geometry().floors > 0) write_seen_floors(out, lattice, answer.floors);
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const NearestAnswer& answer, const Provenance& from) {
  write_cell_or_null(out.begin_object().key("point"), from.grid, answer.point);
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const ValidateAnswer& answer, const Provenance& from) {
  const bool valid = answer.reason == RouteFault::none;
  out.begin_object().key("valid").boolean(valid).key("cost").cost(valid ? answer.cost : kNoCost);
  if (!valid) {
    out.key("failed_at").integer(answer.failed_at).key("reason").word(name_of(answer.reason));
  }
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const ChokepointsAnswer& answer, const Provenance& from) {
  out.begin_object().key("cells").cells(from.grid.lattice(), answer.cells);
  out.key("blocked").integers(answer.blocked);
  end_answer(out, answer.stats, from);
}

void write_failed_query(JsonWriter& out, const Error& error) {
  out.begin_object().key("status").word("error").key("error").raw(problem_json(error)).end_object();
}

void write_batch(JsonWriter& out, std::span<const std::string> results, std::uint64_t expanded,
                 const Provenance& from) {
  std::size_t bytes = 4096;  // For the fields around them: growing would double the buffer.
  for (const std::string& result : results) bytes += result.size() + 1;
  out.reserve(bytes);

  write_version(out.begin_object(), from);
  write_any_warnings(out, from);
  out.key("results").begin_array();
  for (const std::string& result : results) out.raw(result);
  out.end_array().key("stats").begin_object();
  out.key("queries").integer(results.size()).key("expanded").integer(expanded);
  write_times(out, from);
  out.end_object().end_object();
}

void write_legend(JsonWriter& out, const Legend& legend) {
  out.begin_object();
  for (const Terrain& terrain : legend.terrains()) write_terrain(out, terrain);
  out.end_object();
}

}  // namespace gridpath::wire
