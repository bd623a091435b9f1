// Proves that improved areas cannot shorten a route, by ruling out one after another with ever
// dearer bounds. An area is out once going through it is so much longer than the best route that
// the gains of all the areas still in cannot make up for it.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/index/query/improved_area.hpp"

namespace gridpath::indexing {

// A way across an area, and the least that it can cost.
struct Crossing {
  Point from;
  Point to;
  Cost cost = 0;
};

// True only if no route costs less than `old_cost`, the index's. The proof may set `crossing`
// instead, and is then about the old routes to and from it together with its own cost.
// `areas` come largest gain first.
bool prove_cheapest(const Index& index, std::span<const std::shared_ptr<const ImprovedArea>> areas,
                    Point start, Point goal, Cost old_cost, std::optional<Crossing>& crossing);

}  // namespace gridpath::indexing
