// The engine's answers as JSON objects.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/query/game/game_queries.hpp"
#include "core/query/path/path.hpp"
#include "proto/wire/json_writer.hpp"

namespace gridpath::wire {

// Where an answer came from, how long it took, and what it warns of.
struct Provenance {
  const Grid& grid;
  std::uint64_t version = 1;
  std::string_view grid_id;
  std::chrono::nanoseconds queue{0};
  std::chrono::nanoseconds search{0};
  std::chrono::nanoseconds total{0};
  std::span<const std::string> warnings;
};

// The fields that every query's answer ends with.
void end_answer(JsonWriter& out, const QueryStats& stats, const Provenance& from);

// The field `links` of a route, on the grids whose answers have it.
void write_links_taken(JsonWriter& out, const Grid& grid, std::span<const RouteJump> jumps);

// Answers hold cells, which are written as addresses.
void write_answer(JsonWriter& out, const PathAnswer& answer, const Provenance& from,
                  const PathQuery& query);
void write_answer(JsonWriter& out, const FlowFieldAnswer& answer, const Provenance& from,
                  const FlowFieldQuery& query);
void write_answer(JsonWriter& out, const ReachableAnswer& answer, const Provenance& from,
                  const ReachableQuery& query);
void write_answer(JsonWriter& out, const MatrixAnswer& answer, const Provenance& from,
                  const MatrixQuery& query);
void write_answer(JsonWriter& out, const SightAnswer& answer, const Provenance& from,
                  const SightQuery& query);
void write_answer(JsonWriter& out, const FieldOfViewAnswer& answer, const Provenance& from);
void write_answer(JsonWriter& out, const NearestAnswer& answer, const Provenance& from);
void write_answer(JsonWriter& out, const ValidateAnswer& answer, const Provenance& from);
void write_answer(JsonWriter& out, const ChokepointsAnswer& answer, const Provenance& from);

// What stands in a batch for a query that was refused.
void write_failed_query(JsonWriter& out, const Error& error);

// `results` are JSON already; `expanded` is their sum.
void write_batch(JsonWriter& out, std::span<const std::string> results, std::uint64_t expanded,
                 const Provenance& from);

void write_legend(JsonWriter& out, const Legend& legend);

}  // namespace gridpath::wire
