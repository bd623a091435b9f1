// A query may be refused memory at any allocation. That must leave nothing behind, in scratch, the
// cache or an index, that could make a later answer wrong.
#include <gtest/gtest.h>

#include <functional>
#include <new>

#include "core/grid/edit.hpp"
#include "core/query/game/game_queries.hpp"
#include "core/query/path/path.hpp"
#include "core/search/scratch.hpp"
#include "server/runtime/heap.hpp"
#include "tests/support/fields.hpp"

namespace gridpath::test {
namespace {

// Refuses one allocation, counted from 0.
class RefusesOne final : public heap::Account {
 public:
  explicit RefusesOne(int number) : left_(number) {}

  void take(std::size_t bytes) override {
    if (left_-- == 0) throw std::bad_alloc();
    heap::add(static_cast<std::ptrdiff_t>(bytes));
  }
  void note(std::ptrdiff_t /*bytes*/) noexcept override {}

 private:
  int left_;
};

// Each gives the cost of one trip, in its own way.
using Pricing = std::function<Cost(const IndexedGrid&, Point, Point, const QueryContext&)>;

Pricing by_path(const PathQuery& like) {
  return [like](const IndexedGrid& indexed, Point start, Point goal, const QueryContext& context) {
    PathQuery query = like;
    query.start = start;
    query.goals = {goal};
    return find_path(indexed, query, context)->cost;
  };
}

std::vector<Pricing> pricings() {
  return {by_path({}),
          by_path({.algorithm = Algorithm::astar}),
          by_path({.deterministic = true, .shape = Shape::smooth}),
          by_path({.range = 0, .partial = true, .trace = 9}),
          [](const IndexedGrid& indexed, Point start, Point goal, const QueryContext& context) {
            return cost_matrix(indexed, {{start}, {goal, start}}, context)->costs[0];
          },
          [](const IndexedGrid& indexed, Point start, Point goal, const QueryContext& context) {
            const FlowFieldQuery query{.goals = {goal}, .distances = true};
            return flow_field(indexed, query, context)
                ->distances[start.y * indexed.grid().width() + start.x];
          }};
}

// Returns false if the query has fewer allocations than that.
bool refuse_allocation(int number, const std::function<void()>& query) {
  RefusesOne account(number);
  try {
    const heap::OnAccount every_allocation(&account, /*step=*/PTRDIFF_MIN / 2);
    query();
    return false;
  } catch (const std::bad_alloc&) {
    release_scratch();
    return true;
  }
}

TEST(ARefusedQuery, SpoilsNoLaterAnswer) {
  Random random(13);
  QueryCache cache(1 << 20);
  int refusals = 0;
  for (int round = 0; round < 12; ++round) {
    const Diagonal rule = kAllRules[round % 2];
    const Field first = random_field(random, 48, 40, Layout::rooms, round % 3 == 2);
    const auto base = std::make_shared<const IndexedGrid>(grid_of(first, rule));
    base->build_indexes();
    const Point start = random.open_cell(first);
    const Point goal = random.open_cell(first);
    if (!base->grid().connected(start, goal, rule)) continue;

    for (const Pricing& price : pricings()) {
      price(*base, start, goal, {.cache = &cache});
      bool refused = true;
      for (int number = 0; refused; number += 1 + number / 16) {
        // A new version each time, so that what is made on first use is made again.
        const Point at = random.cell(first);
        const EditList edit{{}, {{{at.x, at.y, 1, 1}, "open", {}}}};
        const IndexedGridPtr indexed =
            round < 4 ? base : base->branch(apply_edits(base->grid(), base->grid(), edit)->grid);
        const auto query = [&] { return price(*indexed, start, goal, {.cache = &cache}); };
        refused = refuse_allocation(number, query);
        refusals += refused ? 1 : 0;
        const double cheapest =
            reference::cheapest_cost(field_of(indexed->grid()), rule, start, goal);
        ASSERT_TRUE(reference::same_cost(to_units(query()), cheapest))
            << "round " << round << ", allocation " << number;
      }
    }
  }
  EXPECT_GT(refusals, 500);
}

}  // namespace
}  // namespace gridpath::test
