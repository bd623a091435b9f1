#include "proto/wire/answers.hpp"

#include <algorithm>

#include "core/search/cpu.hpp"
#include "proto/wire/problem.hpp"

namespace gridpath::wire {
namespace {

void write_version(JsonWriter& out, const Provenance& from) {
  out.key("version").integer(from.version).key("grid_id").word(from.grid_id);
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
      char digit = 0;
#pragma GCC unroll 10
      for (std::size_t i = 0; i < kDigitByMove.size(); ++i) {
        digit |= move == static_cast<Move>(i) ? kDigitByMove[i] : '\0';
      }
      return digit;
    });
  });
}

// The fields that every query's answer ends with.
void end_answer(JsonWriter& out, const QueryStats& stats, const Provenance& from) {
  write_version(out, from);
  out.key("stats").begin_object();
  out.key("algorithm").word(stats.algorithm).key("expanded").integer(stats.expanded);
  write_times(out, from);
  out.end_object().end_object();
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

void write_point_or_null(JsonWriter& out, const std::optional<Point>& point) {
  if (point) {
    out.point(*point);
  } else {
    out.null();
  }
}

}  // namespace

void write_answer(JsonWriter& out, const PathAnswer& answer, const Provenance& from, bool traced) {
  out.begin_object().key("status").word(name_of(answer.status));
  if (answer.reason != PathReason::none) out.key("reason").word(name_of(answer.reason));
  out.key("waypoints").points(answer.waypoints).key("cost").cost(answer.cost);
  if (answer.length) out.key("length").number(*answer.length);
  if (answer.goal_index) out.key("goal_index").integer(*answer.goal_index);
  if (traced) out.key("trace").points(answer.trace);
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const FlowFieldAnswer& answer, const Provenance& from) {
  const Rect& rect = answer.rect;
  const auto width = static_cast<std::size_t>(rect.width);
  const auto height = static_cast<std::size_t>(rect.height);
  out.reserve((width + 3) * height);
  out.begin_object().key("rect").begin_array();
  out.integer(rect.x).integer(rect.y).integer(width).integer(height).end_array();
  out.key("directions").begin_array();
  std::string row(width, '0');
  for (std::size_t y = 0; y < height; ++y) {
    write_keypad_digits(std::span(answer.moves).subspan(y * width, width), row.data());
    out.word(row);
  }
  out.end_array();
  if (!answer.distances.empty()) {
    write_cost_rows(out.key("distances"), answer.distances, height, width);
  }
  out.key("cached").boolean(answer.cached);
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const ReachableAnswer& answer, const Provenance& from) {
  out.begin_object().key("cells").begin_array();
  for (const ReachedCell& cell : answer.cells) {
    if (out.over_limit()) break;
    out.begin_array().integer(cell.at.x).integer(cell.at.y).cost(cell.cost).end_array();
  }
  end_answer(out.end_array(), answer.stats, from);
}

void write_answer(JsonWriter& out, const MatrixAnswer& answer, const Provenance& from,
                  const MatrixQuery& query) {
  out.begin_object().key("costs");
  write_cost_rows(out, answer.costs, query.sources.size(), query.targets.size());
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const SightAnswer& answer, const Provenance& from) {
  out.begin_object().key("clear").boolean(!answer.blocked_at);
  write_point_or_null(out.key("blocked_at"), answer.blocked_at);
  end_answer(out, answer.stats, from);
}

void write_answer(JsonWriter& out, const NearestAnswer& answer, const Provenance& from) {
  write_point_or_null(out.begin_object().key("point"), answer.point);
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
  out.begin_object().key("cells").points(answer.cells).key("blocked").integers(answer.blocked);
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
  out.key("results").begin_array();
  for (const std::string& result : results) out.raw(result);
  out.end_array().key("stats").begin_object();
  out.key("queries").integer(results.size()).key("expanded").integer(expanded);
  write_times(out, from);
  out.end_object().end_object();
}

void write_legend(JsonWriter& out, const Legend& legend) {
  out.begin_object();
  for (const Terrain& terrain : legend.terrains()) {
    out.any_key(terrain.name);
    if (terrain.weight == kWall) {
      out.word("wall");
    } else {
      out.number(static_cast<double>(terrain.weight) / kUnitWeight);
    }
  }
  out.end_object();
}

}  // namespace gridpath::wire
