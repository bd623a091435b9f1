// The overlay against the reference, as built and through edits.
#include "core/overlay/overlay.hpp"

#include <thread>

#include "core/search/cpu.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::test {
namespace {

constexpr std::size_t kAmple = std::size_t{1} << 30;

void expect_exact(const Overlay& overlay, const Field& field, Random& random) {
  const Diagonal rule = overlay.grid()->diagonal();
  const Point start = random.open_cell(field);
  const std::vector<double> costs = reference::costs_from(field, rule, start);
  for (int trip = 0; trip < 12; ++trip) {
    std::vector<Point> ends(trip % 4 == 0 ? random.between(2, 9) : 1);
    double least = reference::kUnreachable;
    for (Point& end : ends) {
      least = std::min(least, costs[field.index(end = random.open_cell(field))]);
    }
    const Route route = overlay.route(start, ends);
    const Point end = route.turns.empty() ? ends[0] : route.turns.back();
    ASSERT_THAT(ends, testing::Contains(end));
    ASSERT_THAT(attempt(field, rule, start, end, route), IsLegalRouteCosting(least));
    if (route.outcome != Outcome::found || route.cost == 0) continue;
    ASSERT_EQ(overlay.route(start, ends, {.max_cost = route.cost}).cost, route.cost);
    ASSERT_EQ(overlay.route(start, ends, {.max_cost = route.cost - 1}).outcome, Outcome::max_cost);
  }
}

void check_through_edits(int seed, std::span<const double> paints) {
  SCOPED_TRACE("seed " + std::to_string(seed));
  Random random(seed);
  Field field = random_field(random, random.between(2, 80), random.between(2, 80), seed % 3 != 0);
  const Diagonal rule = kAllRules[seed % 4];
  OverlayPtr overlay = Overlay::build(grid_of(field, rule), kAmple);
  ASSERT_TRUE(overlay);
  for (int round = 0; round < 6 && !testing::Test::HasFailure(); ++round) {
    // A version that is never asked leaves its repairs to the next.
    if (random.percent(70)) expect_exact(*overlay, field, random);
    paint_boxes(field, random, paints, random.between(1, 6));
    overlay = std::make_shared<const Overlay>(*overlay, grid_of(field, rule));
  }
}

TEST(Overlay, IsExactThroughEdits) {
  for (int seed = 0; seed < 100; ++seed)
    check_through_edits(seed, std::vector<double>{0, 0, 1, 3, 0.5});
}

TEST(Overlay, IsExactWithCostsFromBothEndsOfTheirRange) {
  for (int seed = 100; seed < 140; ++seed)
    check_through_edits(seed, std::vector<double>{0, 0.001, 1e4});
}

TEST(Overlay, IsExactOnABaselineProcessor) {
  allow_wide_instructions = false;
  for (int seed = 140; seed < 160; ++seed)
    check_through_edits(seed, std::vector<double>{0, 1, 1e4, 0.5});
  allow_wide_instructions = true;
}

TEST(Overlay, IsRepairedByManyThreadsAtOnce) {
  Random random(1);
  Field field = random_field(random, 120, 120, Layout::blocks, true);
  const OverlayPtr base = Overlay::build(grid_of(field), kAmple);
  paint_boxes(field, random, std::vector<double>{0, 0.5}, 60);
  const GridPtr edited = grid_of(field);
  const Overlay overlay(*base, edited);
  std::vector<std::jthread> threads(4);
  for (int seed = 0; std::jthread & thread : threads) {
    thread = std::jthread([&, own = Random(++seed)]() mutable {
      expect_exact(overlay, field, own);
      expect_exact(Overlay(overlay, edited), field, own);
    });
  }
}

TEST(Overlay, KeepsToItsBudgets) {
  Random random(2);
  Field field = random_field(random, 150, 150, Layout::blocks, true);
  const std::array ends{Point{149, 149}};
  for (double& cost : field.costs) cost = std::max(cost, 1.0);
  const GridPtr grid = grid_of(field);
  EXPECT_FALSE(Overlay::build(grid, 10'000));
  EXPECT_FALSE(Overlay::build(grid, kAmple, {std::chrono::steady_clock::now()}));

  const OverlayPtr full = Overlay::build(grid, kAmple);
  const OverlayPtr lighter = Overlay::build(grid, full->memory_bytes() - 1);
  EXPECT_LT(lighter->memory_bytes(), full->memory_bytes());
  expect_exact(*lighter, field, random);
  EXPECT_EQ(full->route({0, 0}, ends, {.max_expanded = 16}).outcome, Outcome::max_expanded);
}

TEST(Overlay, AnEditTakesMemoryOnlyForWhatItTouches) {
  Random random(3);
  Field field = random_field(random, 300, 300, Layout::blocks, true);
  const OverlayPtr base = Overlay::build(grid_of(field), kAmple);
  const std::size_t before = live_bytes(MemoryUse::indexes);
  field[random.open_cell(field)] = 0;
  const Overlay edited(*base, grid_of(field));
  expect_exact(edited, field, random);
  EXPECT_LE(edited.changed_tiles(), 4U);
  EXPECT_LT(live_bytes(MemoryUse::indexes) - before, base->memory_bytes() / 20);
}

}  // namespace
}  // namespace gridpath::test
