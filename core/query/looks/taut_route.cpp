// The route is taken in stretches that each advance along one axis. Every line of cells across a
// stretch has a gate, the open run that the route passes through, and the string is drawn through
// the gates as in the funnel algorithm (Lee and Preparata, 1984).
#include "core/query/looks/taut_route.hpp"

#include <algorithm>
#include <bit>

#include "core/search/cpu.hpp"
#include "core/search/scratch.hpp"
#include "core/search/turns.hpp"

namespace gridpath {
namespace {

struct Gate {
  std::int32_t low;
  std::int32_t high;

  Gate operator&(Gate other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
};

// The open run round position `at`, as far as `limits`.
Gate run_round(BitLine line, std::int32_t at, Gate limits) {
  constexpr int kSpan = BitLine::kSpan;
  const auto open_from = [&](std::int32_t first) {
    return std::countr_one(line.from(first) & ~(std::uint64_t{1} << kSpan));
  };
  const auto open_to = [&](std::int32_t last) {
    return std::countl_one(line.from(last - kSpan + 1) << (64 - kSpan));
  };
  std::int32_t above = open_from(at);
  std::int32_t below = open_to(at);
  for (int read = kSpan; (above == read) & (at + read <= limits.high); read += kSpan)
    above += open_from(at + read);
  for (int read = kSpan; (below == read) & (at - read >= limits.low); read += kSpan)
    below += open_to(at - read);
  return Gate{at - below + 1, at + above - 1} & limits;
}

struct Memory {
  std::vector<Gate> gates;
  std::vector<std::uint32_t> corners;  // The gates at which a wall juts out.
};

// x runs along the stretch and y across it. With diagonals a gate holds the route's cell of one
// line; without, it is where the route crosses to the next, and x counts half cells.
class Stretch {
 public:
  Stretch(const Grid& grid, Diagonal rule, Point forward, Memory& memory)
      : level_(forward.y == 0),
        sign_(forward.x + forward.y),
        diagonals_(rule != Diagonal::never),
        lines_(level_ ? grid.columns() : grid.rows()),
        gates_(memory.gates),
        corners_(memory.corners) {}

  bool takes(Point leg) const { return turned(leg).x * sign_ >= (diagonals_ ? 1 : 0); }

  // From the last of `cells`, which the route passes, through `turns`. Appends all but the string's
  // last run, if the next stretch may bend that.
  void pull(std::span<const Point> turns, bool is_last, std::vector<Point>& cells) {
    const Point start = turned(cells.back());
    const Point end = turned(turns.back());
    find_gates(start, turns);
    find_corners();
    find_string(start.y);
    const std::size_t first = cells.size();
    diagonals_ ? append_steps(start, cells) : append_crossings(start, end, cells);
    if (is_last) return;
    const Point last = unit_step(cells.back() - cells[cells.size() - 2]);
    if (turned(last).y == 0) return;
    while (cells.size() > first + 1 && cells.back() - cells[cells.size() - 2] == last)
      cells.pop_back();
  }

 private:
  Point turned(Point p) const { return level_ ? p : Point{p.y, p.x}; }

  void find_gates(Point at, std::span<const Point> turns) {
    Gate limits{at.y, at.y};
    for (const Point turn : turns)
      limits = {std::min(limits.low, turned(turn).y), std::max(limits.high, turned(turn).y)};
    gates_.resize(std::abs(turned(turns.back()).x - at.x) + 1);
    Gate* gate = gates_.data();
    Gate before = run_round(lines_.line(at.x), at.y, limits);
    *gate = {at.y, at.y};
    for (const Point turn : turns) {
      const Point to = turned(turn);
      for (const std::int32_t rise = unit_step(to - at).y; at.x != to.x;) {
        at = at + Point{sign_, rise};
        const Gate here = run_round(lines_.line(at.x), at.y, limits);
        // A diagonal step needs both of the cells beside it.
        if (diagonals_) *gate = *gate & here;
        *++gate = before & here;
        before = here;
      }
      at = to;
    }
    diagonals_ ? void(gates_.back() = {at.y, at.y}) : gates_.push_back({at.y, at.y});
  }

  std::int64_t x_of(std::size_t gate) const {
    const auto index = static_cast<std::int64_t>(gate);
    return diagonals_ ? index : 2 * index - (gate > 0) - (gate + 1 == gates_.size());
  }

  // A string can bend only at these. Half cells space the outer gates unevenly, so those are kept.
  void find_corners() {
    const std::size_t last = gates_.size() - 1;
    corners_.resize(last + 3);
    std::uint32_t* end = corners_.data();
    for (std::uint32_t i = 1; i < last; ++i) {
      const Gate* const gate = &gates_[i];
      *end = i;
      end += (2 * gate->low > gate[-1].low + gate[1].low) |
             (2 * gate->high < gate[-1].high + gate[1].high) | (i == 1) | (i + 1 == last);
    }
    *end++ = last;
    corners_.resize(end - corners_.data());
  }

  // Narrows each gate to the cell nearest the string.
  void find_string(std::int32_t y) {
    for (std::size_t apex = 0, next = 0; apex + 1 < gates_.size(); ++next) {
      const auto [corner, bend_y] = next_bend(apex, next, y);
      const std::size_t bend = corners_[next = corner];
      const std::int64_t from = x_of(apex);
      const double slope = static_cast<double>(bend_y - y) / static_cast<double>(x_of(bend) - from);
      // Nudged past any rounding error, which is far less than the least step of the exact value.
      const double origin = y + 0.5 + 1e-7;
      while (++apex < bend)
        gates_[apex].low =
            static_cast<std::int32_t>(origin + slope * static_cast<double>(x_of(apex) - from));
      gates_[bend].low = y = bend_y;
    }
  }

  // The corner, from `next` on, at which a string from the apex first bends, or else the last; and
  // which end of its gate.
  std::pair<std::size_t, std::int32_t> next_bend(std::size_t apex, std::size_t next,
                                                 std::int32_t y) const {
    struct Side {
      std::size_t corner;
      std::int64_t run;
      std::int64_t rise;
    };
    const std::int64_t from = x_of(apex);
    Side low{next, 0, -1};
    Side high{next, 0, 1};
    for (; next < corners_.size(); ++next) {
      const std::size_t gate = corners_[next];
      const std::int64_t run = x_of(gate) - from;
      const std::int64_t least = gates_[gate].low - y;
      const std::int64_t most = gates_[gate].high - y;
      if (least * high.run > high.rise * run) return {high.corner, y + high.rise};
      if (most * low.run < low.rise * run) return {low.corner, y + low.rise};
      if (least * low.run >= low.rise * run) low = {next, run, least};
      if (most * high.run <= high.rise * run) high = {next, run, most};
    }
    return {low.corner, y + low.rise};
  }

  void append_steps(Point at, std::vector<Point>& cells) const {
    const std::size_t before = cells.size() - 1;
    cells.resize(before + gates_.size());
    for (std::size_t i = 1; i < gates_.size(); ++i)
      cells[before + i] = turned({at.x += sign_, gates_[i].low});
  }

  void append_crossings(Point at, Point end, std::vector<Point>& cells) const {
    for (const Gate gate : std::span(gates_).subspan(1)) {
      while (at.y != gate.low)
        cells.push_back(turned(at = {at.x, at.y + (gate.low > at.y ? 1 : -1)}));
      if (at.x != end.x) cells.push_back(turned(at = {at.x + sign_, at.y}));
    }
  }

  bool level_;
  std::int32_t sign_;
  bool diagonals_;
  const BitPlane& lines_;
  std::vector<Gate>& gates_;
  std::vector<std::uint32_t>& corners_;
};

std::vector<Point> pull_stretches(const Grid& grid, Diagonal rule, std::span<const Point> turns) {
  Memory& memory = PerThread<Memory>::get();
  std::vector<Point> cells;
  cells.reserve(count_cells(SquareTopology(grid, rule), turns));
  cells.push_back(turns.front());
  const auto leg_to = [&](std::size_t turn) { return unit_step(turns[turn] - turns[turn - 1]); };
  // `next` is the first turn that is still to come, and `first` the one that ends the present run.
  for (std::size_t next = 1, first = 1; next < turns.size();) {
    // Without diagonals, every stretch advances along x.
    const auto sets_axis = [&](Point leg) {
      return leg.y == 0 || (leg.x == 0 && rule != Diagonal::never);
    };
    std::size_t setter = next;
    while (setter + 1 < turns.size() && !sets_axis(leg_to(setter))) ++setter;
    const Point leg = leg_to(setter);
    const Point forward = sets_axis(leg) ? leg : Point{leg.x != 0 ? leg.x : 1, 0};
    Stretch stretch(grid, rule, forward, memory);
    while (next < turns.size() && stretch.takes(leg_to(next))) ++next;
    stretch.pull(turns.subspan(first, next - first), next == turns.size(), cells);
    first = cells.back() == turns[next - 1] ? next : next - 1;
  }
  return cells;
}

}  // namespace

std::vector<Point> taut_route(const Grid& grid, Diagonal rule, std::span<const Point> turns) {
  return with_best_instructions([&] { return pull_stretches(grid, rule, turns); });
}

}  // namespace gridpath
