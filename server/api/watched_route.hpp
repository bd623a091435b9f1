// The route that a unit is following, kept true as its grid changes and as the unit moves. A value:
// try a change on a copy, and keep the copy if the change ran to its end. It is given
// addresses, and its query() and answer() hold cells.
#pragma once

#include <optional>

#include "core/query/path/path.hpp"
#include "proto/wire/stream_messages.hpp"
#include "server/catalog/grid_version.hpp"

namespace gridpath::api {

class WatchedRoute {
 public:
  // With `improve`, a cheaper route is news too.
  static Expected<WatchedRoute> find(service::GridVersionPtr grid, PathQuery query, bool improve,
                                     const QueryContext& context);

  // Goes over to a later version, and says whether the unit must hear of it: its route broke or
  // changed in cost, or there is one where there was none. Otherwise the route stays as it was.
  Expected<bool> follow(service::GridVersionPtr grid, const QueryContext& context);

  // A unit on its route keeps the rest of it, so that it is the route that the unit knows which is
  // watched. Anywhere else, or with another goal or target, it gets a new one. The `via` points
  // that it has passed are dropped.
  std::optional<EngineError> move(const wire::UnitMove& move, const QueryContext& context);

  const service::GridVersionPtr& grid() const { return grid_; }
  const PathQuery& query() const { return query_; }

  // As the last change left it. Call pack() once it has been sent.
  const PathAnswer& answer() const { return answer_; }

  // Drops what the turns can give again, which on a long route is nearly everything.
  void pack();
  std::size_t memory_bytes() const;

 private:
  WatchedRoute(service::GridVersionPtr grid, PathQuery query, bool improve);

  const Lattice& lattice() const { return grid_->grid().lattice(); }
  bool is_better(const PathAnswer& other) const;
  std::optional<EngineError> chase(const PathQuery& moved, const QueryContext& context);
  std::optional<EngineError> search(const QueryContext& context);

  service::GridVersionPtr grid_;
  PathQuery query_;
  PathAnswer answer_;
  bool improve_;
};

}  // namespace gridpath::api
