// Budgets, cancellation, bad arguments and the invariant checker.
#include "core/index/hierarchy.hpp"
#include "expect_exact.hpp"

namespace gridpath::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

Field cluttered_field(bool weighted) {
  Random random(5);
  return random_field(random, weighted ? 40 : 120, 50, Layout::blocks, weighted);
}

GridPtr cluttered_grid(bool weighted) {
  return grid_of(cluttered_field(weighted), Diagonal::no_corners);
}

TEST(IndexBuild, ShrinksToItsMemoryBudgetAndThenGivesUp) {
  for (const bool weighted : {false, true}) {
    const GridPtr grid = cluttered_grid(weighted);
    Random random(6);
    int lighter = 0;
    std::size_t budget = Index::build(grid)->memory_bytes() - 1;
    for (; const IndexPtr index = Index::build(grid, {.memory_budget = budget}); ++lighter) {
      ASSERT_LE(index->memory_bytes(), budget);
      expect_exact(*index, cluttered_field(weighted), random);
      budget = budget * 4 / 5;
    }
    EXPECT_GE(lighter, 2);
    EXPECT_EQ(Index::build(grid, {.memory_budget = 0}), nullptr);
  }
}

TEST(IndexBuild, GivesUpWithoutTimeAndTakesAnyLongBudget) {
  const GridPtr grid = cluttered_grid(false);
  EXPECT_EQ(Index::build(grid, {.time_budget = std::chrono::milliseconds(0)}), nullptr);
  EXPECT_NE(Index::build(grid, {.time_budget = std::chrono::milliseconds::max()}), nullptr);
}

TEST(IndexBuild, ReportsItsStagesAndCanBeCancelledInEach) {
  for (const bool weighted : {false, true}) {
    const GridPtr grid = cluttered_grid(weighted);
    std::vector<std::string> stages;
    Index::build(grid, {.progress = [&](std::string_view stage, double) {
                   if (stages.empty() || stages.back() != stage) stages.emplace_back(stage);
                 }});
    EXPECT_THAT(stages, ElementsAre("graph", "contraction", "shapes", "table", "labels", "blocks"));

    for (const std::string& last : stages) {
      std::atomic<bool> cancelled = false;
      const auto cancel = [&](std::string_view stage, double) {
        if (stage == last) cancelled = true;
      };
      EXPECT_EQ(Index::build(grid, {.cancelled = &cancelled, .progress = cancel}), nullptr) << last;
    }
  }
}

TEST(IndexBuild, ChargesItsMemoryWhileItLives) {
  const std::size_t indexes = live_bytes(MemoryUse::indexes);
  const std::size_t scratch = live_bytes(MemoryUse::scratch);
  IndexPtr index = Index::build(cluttered_grid(false));
  EXPECT_EQ(live_bytes(MemoryUse::indexes), indexes + index->memory_bytes());
  EXPECT_EQ(live_bytes(MemoryUse::scratch), scratch);
  index.reset();
  EXPECT_EQ(live_bytes(MemoryUse::indexes), indexes);
}

TEST(IndexBuild, GivesTheSameRoutesEveryTime) {
  const Field field = cluttered_field(false);
  const IndexPtr first = Index::build(grid_of(field));
  const IndexPtr second = Index::build(grid_of(field));
  Random random(7);
  for (int i = 0; i < 200; ++i) {
    const Point start = random.open_cell(field);
    const Point goal = random.open_cell(field);
    ASSERT_EQ(first->route(start, goal).turns, second->route(start, goal).turns);
  }
}

TEST(IndexBuild, FacingDiagonalWallsTakeMemoryInLineWithTheirLength) {
  const auto bytes_for = [](int side, Diagonal rule) {
    Field field{side, side, std::vector<double>(static_cast<std::size_t>(side) * side)};
    for (Point p; p.y < side; ++p.y) {
      for (p.x = 0; p.x < side; ++p.x) field[p] = std::abs(p.x - p.y) < side / 2 ? 1 : 0;
    }
    const GridPtr grid = grid_of(field, rule);
    const IndexOptions options;
    indexing::BuildControl control(options);
    const indexing::Graph graph = subgoal_graph(*grid, control).value().graph;
    std::size_t bytes = 0;
    for (const auto& edges : graph.edges) bytes += indexing::bytes_of(edges);
    return bytes;
  };
  for (const Diagonal rule : {Diagonal::never, Diagonal::no_corners}) {
    EXPECT_LT(bytes_for(400, rule), 5 * bytes_for(100, rule));
  }
}

TEST(IndexBuild, ExpectsWeightedGroundToTakeLonger) {
  Field field = cluttered_field(false);
  const auto uniform = Index::estimate_build_time(*grid_of(field));
  field[Random(8).open_cell(field)] = 2;
  EXPECT_GT(Index::estimate_build_time(*grid_of(field)), uniform);
}

TEST(IndexQuery, RefusesWallsIslandsAndPointsOutside) {
  for (const char* drawing : {"S.#G", "S3#G"}) {
    const Sketch map{drawing};
    const IndexPtr index = Index::build(map.grid());
    const std::vector<Point> bad{map['G'], {2, 0}, {-1, 0}, {4, 0}, {0, 1 << 30}};
    for (const Point end : bad) {
      EXPECT_EQ(index->route(map['S'], end).outcome, Outcome::unreachable);
      EXPECT_EQ(index->cost(end, map['S']), kNoCost);
    }
    const std::vector<Point> good{map['S']};
    EXPECT_EQ(index->matrix(good, bad), std::vector<Cost>(bad.size(), kNoCost));
    EXPECT_EQ(index->matrix(bad, good), std::vector<Cost>(bad.size(), kNoCost));
    EXPECT_THAT(index->route(map['S'], map['S']).turns, ElementsAre(map['S']));
  }
}

TEST(IndexQuery, TracesNoMoreThanItsLimit) {
  const Sketch map{R"(
    S#...#.
    .#.#.#.
    ...#..G)"};
  const IndexPtr index = Index::build(map.grid());
  std::vector<Point> all;
  std::vector<Point> one;
  const Route route = index->route(map['S'], map['G'], {&all, 100});
  index->route(map['S'], map['G'], {&one, 1});
  EXPECT_EQ(all.size(), route.expanded);
  ASSERT_GT(all.size(), 1U);
  EXPECT_THAT(one, ElementsAre(all[0]));
}

TEST(IndexQuery, MatrixTakesManySourcesOrNoneAndKeepsItsDeadline) {
  const Field field = cluttered_field(false);
  const IndexPtr index = Index::build(grid_of(field));
  Random random(9);
  std::vector<Point> sources(1'200);
  for (Point& source : sources) source = random.open_cell(field);
  const std::vector<Point> targets{sources[0], sources[1]};

  const std::vector<Cost> matrix = index->matrix(sources, targets).value();
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    ASSERT_EQ(matrix[i], index->cost(sources[i / 2], targets[i % 2]));
  }
  EXPECT_EQ(index->matrix({}, targets), std::vector<Cost>());
  const std::atomic<bool> cancelled = true;
  EXPECT_EQ(index->matrix(sources, targets, {.cancelled = &cancelled}), std::nullopt);
}

class IndexChecker : public testing::Test {
 protected:
  indexing::Hierarchy build() {
    indexing::BuildControl control(options_);
    return build_hierarchy(*grid_, {12, 1 << 24, 1 << 24}, control).value();
  }

  IndexOptions options_;
  GridPtr grid_ = cluttered_grid(false);
};

TEST_F(IndexChecker, NoticesAWrongShape) {
  indexing::Hierarchy hierarchy = build();
  std::ranges::reverse(hierarchy.upward[0].arcs.shapes);
  EXPECT_THAT(check_hierarchy(*grid_, hierarchy), Optional(HasSubstr("shape")));
}

TEST_F(IndexChecker, NoticesAWrongLabel) {
  indexing::Hierarchy hierarchy = build();
  ++hierarchy.upward[0].labels.parents.back().arc;
  EXPECT_THAT(check_hierarchy(*grid_, hierarchy), Optional(HasSubstr("label")));
}

TEST_F(IndexChecker, NoticesAWrongBlockEntry) {
  indexing::Hierarchy hierarchy = build();
  ASSERT_FALSE(hierarchy.block_labels.empty());
  ++hierarchy.block_labels[0].entries.back().cost;
  EXPECT_THAT(check_hierarchy(*grid_, hierarchy), Optional(HasSubstr("access node")));
}

TEST_F(IndexChecker, NoticesATableOfAnotherCore) {
  indexing::Hierarchy hierarchy = build();
  indexing::BuildControl control(options_);
  const indexing::Arcs none{.first = std::vector<indexing::EntryId>(13)};
  hierarchy.core = indexing::TransitTable::build(none, 12, control).value();
  EXPECT_THAT(check_hierarchy(*grid_, hierarchy), Optional(HasSubstr("table")));
}

}  // namespace
}  // namespace gridpath::test
