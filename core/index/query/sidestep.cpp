#include "core/index/query/sidestep.hpp"

#include <array>

#include "core/grid/movement.hpp"
#include "core/search/scratch.hpp"
#include "core/search/turns.hpp"

namespace gridpath::indexing {
namespace {

// Whether the runs from turns[first] to turns[last] are as short as on open ground.
bool is_taut(Diagonal rule, const std::vector<Point>& turns, std::size_t first, std::size_t last) {
  Cost length = 0;
  for (std::size_t i = first; i < last; ++i) length += open_distance(rule, turns[i + 1] - turns[i]);
  return length == open_distance(rule, turns[last] - turns[first]);
}

struct ReorderScratch {
  std::vector<bool> dead;  // By the steps left of each kind.
  std::vector<std::uint8_t> taken;

  std::size_t memory_bytes() const { return dead.capacity() / 8 + taken.capacity(); }
};

// A depth-first search over the orders of two kinds of step. It keeps its heading while it can.
bool reorder(const Grid& grid, Weight weight, Point at, Point goal, std::vector<Point>& turns) {
  const Diagonal rule = grid.diagonal();
  const Point sign = unit_step(goal - at);
  const Point size{(goal.x - at.x) * sign.x, (goal.y - at.y) * sign.y};
  const Point straight = size.x >= size.y ? Point{sign.x, 0} : Point{0, sign.y};
  const std::array steps{straight, rule == Diagonal::never ? sign - straight : sign};
  const std::int32_t fewer = std::min(size.x, size.y);
  std::array left{std::max(size.x, size.y) - (rule == Diagonal::never ? 0 : fewer), fewer};
  if (left[0] == 0 || left[1] == 0) return false;

  const Scratch<ReorderScratch> scratch;
  std::vector<std::uint8_t>& taken = scratch->taken;
  const std::size_t stride = left[1] + 1;
  scratch->dead.assign((left[0] + 1) * stride, false);
  taken.clear();
  const auto can_take = [&](int kind) {
    const Point step = steps[kind];
    if (left[kind] == 0 || !grid.open(at + step) || grid.weight(at + step) > weight) return false;
    if (scratch->dead[left[0] * stride + left[1] - (kind == 0 ? stride : 1)]) return false;
    return step.x == 0 || step.y == 0 ||
           passes_corner(rule, grid.open({at.x + step.x, at.y}), grid.open({at.x, at.y + step.y}));
  };

  const Point start = at;
  for (std::int32_t effort = 12 * (left[0] + left[1]); at != goal; --effort) {
    int kind = taken.empty() ? 0 : taken.back();
    if (can_take(kind) || can_take(kind ^= 1)) {
      taken.push_back(kind);
      at = at + steps[kind];
      --left[kind];
      continue;
    }
    if (taken.empty() || effort <= 0) return false;
    scratch->dead[left[0] * stride + left[1]] = true;
    at = at - steps[taken.back()];
    ++left[taken.back()];
    taken.pop_back();
  }
  at = start;
  for (std::size_t i = 0; i < taken.size(); ++i) {
    at = at + steps[taken[i]];
    if (i + 1 == taken.size() || taken[i + 1] != taken[i]) append_turn(turns, at);
  }
  return true;
}

}  // namespace

std::optional<std::size_t> sidestep(const Grid& grid, Weight weight, std::vector<Point>& turns,
                                    std::size_t run) {
  std::size_t first = run - 1;
  std::size_t last = run;
  while (last + 1 < turns.size() && is_taut(grid.diagonal(), turns, first, last + 1)) ++last;
  while (first > 0 && is_taut(grid.diagonal(), turns, first - 1, last)) --first;

  std::vector<Point> mended(turns.begin(), turns.begin() + first + 1);
  if (!grid.open(turns[last]) || grid.weight(turns[last]) > weight ||
      !reorder(grid, weight, turns[first], turns[last], mended)) {
    return std::nullopt;
  }
  // The stretch's last run may go straight on into the next, which is still to be checked.
  const std::size_t sound = mended.size() - (last + 1 < turns.size() ? 2 : 1);
  for (std::size_t i = last + 1; i < turns.size(); ++i) append_turn(mended, turns[i]);
  turns = std::move(mended);
  return sound;
}

}  // namespace gridpath::indexing
