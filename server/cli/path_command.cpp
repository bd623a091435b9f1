// Answers one path query as the server would, and draws it.
#include "server/cli/path_command.hpp"

#include <algorithm>
#include <iomanip>
#include <ostream>

#include "core/query/indexed_grid.hpp"
#include "core/query/locate.hpp"
#include "core/query/path/path.hpp"
#include "proto/maps/write/route_cells.hpp"
#include "proto/wire/answers.hpp"
#include "proto/wire/problem.hpp"
#include "proto/wire/query_string.hpp"
#include "proto/wire/requests.hpp"

namespace gridpath::cli {
namespace {

constexpr Point kLargestDrawing{120, 80};

// The whole grid if it fits, and otherwise the surroundings of `cells`.
Rect area_to_draw(const Grid& grid, const std::vector<Point>& cells) {
  constexpr std::int32_t kMargin = 6;
  if (grid.width() <= kLargestDrawing.x && grid.height() <= kLargestDrawing.y) {
    return {0, 0, grid.width(), grid.height()};
  }
  Point low = cells.front();
  Point high = low;
  for (const Point p : cells) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  low = {std::max(low.x - kMargin, 0), std::max(low.y - kMargin, 0)};
  return {low.x, low.y, std::min(high.x + kMargin + 1, grid.width()) - low.x,
          std::min(high.y + kMargin + 1, grid.height()) - low.y};
}

char ground_symbol(Weight weight) {
  if (weight == kWall) return '#';
  if (weight == kUnitWeight) return '.';
  const bool digit = weight % kUnitWeight == 0 && weight < 10 * kUnitWeight;
  return digit ? static_cast<char>('0' + weight / kUnitWeight) : '~';
}

void print_drawn_row(const std::string& row, bool colour, std::ostream& out) {
  for (const char symbol : row) {
    if (colour && (symbol == '*' || symbol == 'S' || symbol == 'G')) {
      out << (symbol == '*' ? "\x1b[1;31m" : "\x1b[1;32m") << symbol << "\x1b[0m";
    } else {
      out << symbol;
    }
  }
  out << '\n';
}

void draw_route(const Grid& grid, const PathQuery& query, const PathAnswer& answer, bool colour,
                std::ostream& out) {
  const std::optional<maps::RouteCells> route =
      maps::RouteCells::of(answer.waypoints, grid.bounds());
  std::vector<Point> goals = query.goals;
  if (query.goal) goals.push_back(*query.goal);
  std::vector<Point> shown = answer.waypoints;
  shown.insert(shown.end(), goals.begin(), goals.end());
  shown.push_back(query.start);

  const Rect area = area_to_draw(grid, shown);
  const std::int32_t shrink =
      1 + std::max((area.width - 1) / kLargestDrawing.x, (area.height - 1) / kLargestDrawing.y);
  std::vector<std::string> rows;
  for (std::int32_t y = area.y; y < area.y + area.height; y += shrink) {
    std::string& row = rows.emplace_back();
    for (std::int32_t x = area.x; x < area.x + area.width; x += shrink) {
      row += ground_symbol(grid.weight({x, y}));
    }
  }
  const auto mark = [&](Point p, char symbol) {
    rows[(p.y - area.y) / shrink][(p.x - area.x) / shrink] = symbol;
  };
  for (Point p{area.x, area.y}; p.y < area.y + area.height; ++p.y) {
    for (p.x = area.x; p.x < area.x + area.width; ++p.x) {
      if (route && route->contains(p)) mark(p, '*');
    }
  }
  for (const Point p : goals) mark(p, 'G');
  mark(query.start, 'S');

  for (const std::string& row : rows) print_drawn_row(row, colour, out);
  if (shrink > 1 || area != Rect{0, 0, grid.width(), grid.height()}) {
    out << "showing " << area.x << ',' << area.y << " to " << area.x + area.width - 1 << ','
        << area.y + area.height - 1;
    if (shrink > 1) out << ", " << shrink << 'x' << shrink << " cells to a character";
    out << '\n';
  }
}

void print_verdict(const PathAnswer& answer, std::ostream& out) {
  out << name_of(answer.status);
  if (answer.reason != PathReason::none) out << " (" << name_of(answer.reason) << ')';
  if (answer.cost != kNoCost) {
    out << ": cost " << std::setprecision(8) << to_units(answer.cost) << ", "
        << answer.waypoints.size() << (answer.waypoints.size() == 1 ? " waypoint" : " waypoints");
  }
  out << '\n';
}

Result<wire::PathRequest> request_of(const PathOptions& options) {
  const auto document =
      wire::document_of(parameters_of(options.query, {{"start", options.start},
                                                      {"goal", options.goal},
                                                      {"algorithm", options.algorithm},
                                                      {"shape", options.shape}}));
  if (!document) return document.error();
  return wire::read_path(document->root());
}

}  // namespace

int run_path(const PathOptions& options, std::ostream& out, std::ostream& err) {
  const auto fail = [&](const Error& error) {
    if (options.json) out << wire::problem_json(error) << '\n';
    return report_failure(error, err);
  };
  Result<wire::PathRequest> request = request_of(options);
  if (!request) return fail(request.error());
  const Result<GridPtr> grid = load_grid(options.map, err);
  if (!grid) return fail(grid.error());
  if (const auto error = locate((*grid)->lattice(), request->query)) return fail(*error);

  const auto began = std::chrono::steady_clock::now();
  const Result<PathAnswer> answer = find_path(IndexedGrid(*grid), request->query);
  const auto took = std::chrono::steady_clock::now() - began;
  if (!answer) return fail(answer.error());

  if (options.json) {
    wire::JsonWriter json;
    wire::write_answer(json, *answer,
                       {.grid = **grid, .grid_id = "file", .search = took, .total = took},
                       request->query);
    out << json.view() << '\n';
  } else {
    draw_route(**grid, request->query, *answer, options.colour, out);
    print_verdict(*answer, out);
  }
  return 0;
}

}  // namespace gridpath::cli
