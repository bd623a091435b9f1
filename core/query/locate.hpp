// Turns the addresses of a query, as its user wrote them, into the cells of one grid. Queries take
// cells, so call this once on each, when its grid is known. The error is for an address outside.
#pragma once

#include <optional>
#include <vector>

#include "core/query/crowd/plan.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/path/path.hpp"

namespace gridpath {

std::optional<EngineError> locate(const Lattice& lattice, PathQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, FlowFieldQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, ReachableQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, MatrixQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, SightQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, FieldOfViewQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, NearestQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, ValidateQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, ChokepointsQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, PlanQuery& query);
std::optional<EngineError> locate(const Lattice& lattice, std::vector<ConnectedPair>& pairs);

// Turns the cells of a query back into addresses.
void to_addresses(const Lattice& lattice, PathQuery& query);

void shift_places(PathQuery& query, Point by);

}  // namespace gridpath
