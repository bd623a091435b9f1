// Answers one path query as the server would, and draws it.
#include "server/cli/path_command.hpp"

#include <iomanip>
#include <ostream>

#include "core/query/indexed_grid.hpp"
#include "core/query/locate.hpp"
#include "core/query/path/path.hpp"
#include "proto/wire/answers.hpp"
#include "proto/wire/problem.hpp"
#include "proto/wire/query_string.hpp"
#include "proto/wire/requests.hpp"
#include "proto/wire/warnings.hpp"
#include "server/cli/route_drawing.hpp"

namespace gridpath::cli {
namespace {

void print_verdict(const PathAnswer& answer, std::ostream& out) {
  out << name_of(answer.status);
  if (answer.reason != PathReason::none) out << " (" << name_of(answer.reason) << ')';
  if (answer.cost != kNoCost) {
    out << ": cost " << std::setprecision(8) << to_units(answer.cost) << ", "
        << answer.waypoints.size() << (answer.waypoints.size() == 1 ? " waypoint" : " waypoints");
  }
  out << '\n';
}

void print_routes(const PathAnswer& answer, std::ostream& out) {
  for (const PathAnswer& route : answer.routes) {
    print_verdict(route, out << "goal " << route.goal_index.value_or(0) << ' ');
  }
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

  const wire::Warnings warnings = wire::warnings_of(**grid, request->query);
  for (const std::string& warning : warnings) err << "warning: " << warning << '\n';
  if (options.json) {
    wire::JsonWriter json;
    wire::write_answer(
        json, *answer,
        {.grid = **grid, .grid_id = "file", .search = took, .total = took, .warnings = warnings},
        request->query);
    out << json.view() << '\n';
  } else {
    draw_route(**grid, request->query, *answer, options.colour, out);
    print_verdict(*answer, out);
    print_routes(*answer, out);
  }
  return 0;
}

}  // namespace gridpath::cli
