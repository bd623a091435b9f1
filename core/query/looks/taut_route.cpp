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

struct Span {
  std::int32_t low;
  std::int32_t high;
};

// The open run round position `at`, or enough of it to pass `limits`.
Span run_round(BitLine line, std::int32_t at, Span limits) {
  constexpr int kSpan = BitLine::kSpan;
  const auto open_from = [&](std::int32_t first) {
    return std::countr_one(line.from(first) & ~(std::uint64_t{1} << kSpan));
  };
  const auto open_to = [&](std::int32_t last) {
    return std::countl_one(line.from(last - kSpan + 1) << (64 - kSpan));
  };
  std::int32_t above = open_from(at);
  std::int32_t below = open_to(at);
  for (int read = kSpan; above == read && at + read <= limits.high; read += kSpan)
    [[unlikely]] above += open_from(at + read);
  for (int read = kSpan; below == read && at - read >= limits.low; read += kSpan)
    [[unlikely]] below += open_to(at - read);
  return {at - below + 1, at + above - 1};
}

// x runs along the stretch and y across it, so they are swapped unless it is level. With diagonals
// a gate holds the route's cell of one line; without, it is where the route crosses to the next,
// and x counts half cells. Each array has one kind of number, so that its loops are vectorised.
template <bool kLevel, bool kDiagonals>
class Stretch {
 public:
  Stretch(const Grid& grid, Point forward, std::vector<std::int32_t>& memory)
      : sign_(forward.x + forward.y), lines_(kLevel ? grid.columns() : grid.rows()) {
    const std::size_t room = std::max(grid.width(), grid.height()) + 2;
    if (memory.size() < 5 * room) memory.resize(5 * room);
    std::size_t used = 0;
    for (std::int32_t** array : {&run_lows_, &run_highs_, &lows_, &highs_, &corners_})
      *array = &memory[room * used++];
  }

  bool takes(Point leg) const { return turned(leg).x * sign_ >= (kDiagonals ? 1 : 0); }

  // From the last of `cells`, which the route passes, through `turns`. Appends all but the string's
  // last run, if the next stretch may bend that.
  void pull(std::span<const Point> turns, bool is_last, std::vector<Point>& cells) {
    const Point start = turned(cells.back());
    find_gates(start, turns);
    find_corners();
    find_string();
    const std::size_t first = cells.size();
    kDiagonals ? append_steps(start, cells) : append_crossings(start, cells);
    if (is_last) return;
    const Point last = unit_step(cells.back() - cells[cells.size() - 2]);
    if (turned(last).y == 0) return;
    while (cells.size() > first + 1 && cells.back() - cells[cells.size() - 2] == last)
      cells.pop_back();
  }

 private:
  static Point turned(Point p) { return kLevel ? p : Point{p.y, p.x}; }

  // Returns how many lines there are.
  std::int32_t find_runs(Point at, std::span<const Point> turns, Span limits) const {
    std::int32_t count = 0;
    const auto add = [&, lows = run_lows_, highs = run_highs_](BitLine line) {
      const Span run = run_round(line, at.y, limits);
      lows[count] = run.low;
      highs[count++] = run.high;
    };
    LineCursor line = lines_.cursor(at.x);
    add(line[0]);
    for (const std::int32_t sign = sign_; const Point turn : turns) {
      const Point to = turned(turn);
      const std::int32_t rise = unit_step(to - at).y;
      for (std::int32_t left = std::abs(to.x - at.x); left > 0; --left) {
        at.y += rise;
        line.advance(sign);
        add(line[0]);
      }
      at = to;
    }
    return count;
  }

  // A diagonal step needs both of the cells beside it, so a gate is then open in three lines.
  void find_gates(Point start, std::span<const Point> turns) {
    Span limits{start.y, start.y};
    for (const Point turn : turns)
      limits = {std::min(limits.low, turned(turn).y), std::max(limits.high, turned(turn).y)};
    const std::int32_t last = last_ = find_runs(start, turns, limits) - (kDiagonals ? 1 : 0);
    const auto narrow = [last](const std::int32_t* runs, std::int32_t limit, auto tighter,
                               std::int32_t* gates) {
      for (std::int32_t i = 1; i < last; ++i)
        gates[i] = tighter(tighter(runs[i - 1], runs[i]), tighter(runs[i + kDiagonals], limit));
    };
    narrow(run_lows_, limits.low, std::ranges::max, lows_);
    narrow(run_highs_, limits.high, std::ranges::min, highs_);
    lows_[0] = highs_[0] = start.y;
    lows_[last] = highs_[last] = turned(turns.back()).y;
  }

  std::int32_t x_of(std::int32_t gate) const {
    return kDiagonals ? gate : 2 * gate - (gate > 0) - (gate == last_);
  }

  // A string can bend only where a wall juts out. Half cells space the outer gates unevenly, so
  // those count too.
  void find_corners() const {
    const std::int32_t last = last_;
    std::int32_t* const juts = run_lows_;
    for (std::int32_t i = 1; i < last; ++i) {
      juts[i] = (2 * lows_[i] > lows_[i - 1] + lows_[i + 1]) |
                (2 * highs_[i] < highs_[i - 1] + highs_[i + 1]);
    }
    juts[1] = juts[last - 1] = juts[last] = 1;
    std::int32_t* end = corners_;
    for (std::int32_t i = 1; i <= last; ++i) {
      *end = i;
      end += juts[i];
    }
  }

  // Sets each gate's low end to the cell nearest the string.
  void find_string() const {
    const std::int32_t* next = corners_;
    for (std::int32_t apex = 0; apex < last_; ++next) {
      const std::int32_t y = lows_[apex];
      const Side bend = next_bend(apex, next);
      const double slope = static_cast<double>(bend.rise) / static_cast<double>(bend.run);
      // Nudged past any rounding error, which is far less than the least step of the exact value.
      const double origin = y + 0.5 + 1e-7;
      const std::int32_t first = x_of(apex + 1) - x_of(apex);
      const std::int32_t between = *bend.corner - apex - 1;
      std::int32_t* const cells = lows_ + apex + 1;
      for (std::int32_t i = 0; i < between; ++i)
        cells[i] = static_cast<std::int32_t>(origin + slope * (first + (kDiagonals ? i : 2 * i)));
      next = bend.corner;
      apex = *next;
      lows_[apex] = y + static_cast<std::int32_t>(bend.rise);
    }
  }

  // One end of a corner's gate, as seen from the apex.
  struct Side {
    const std::int32_t* corner;
    std::int64_t run;
    std::int64_t rise;
  };

  // Where a string from the apex first bends, or else the last gate.
  Side next_bend(std::int32_t apex, const std::int32_t* next) const {
    const std::int32_t from = x_of(apex);
    Side low{next, 0, -1};
    Side high{next, 0, 1};
    for (;; ++next) {
      const std::int64_t run = x_of(*next) - from;
      const std::int64_t least = lows_[*next] - lows_[apex];
      const std::int64_t most = highs_[*next] - lows_[apex];
      if (least * high.run > high.rise * run) return high;
      if (most * low.run < low.rise * run) return low;
      if (least * low.run >= low.rise * run) low = {next, run, least};
      if (most * high.run <= high.rise * run) high = {next, run, most};
      if (*next == last_) return low;
    }
  }

  void append_steps(Point at, std::vector<Point>& cells) const {
    const std::int32_t count = last_;
    const std::int32_t sign = sign_;
    cells.resize(cells.size() + count);
    Point* const out = &cells[cells.size() - count - 1];
    for (std::int32_t i = 1; i <= count; ++i) out[i] = turned({at.x + sign * i, lows_[i]});
  }

  void append_crossings(Point at, std::vector<Point>& cells) const {
    std::int32_t count = last_;
    for (std::int32_t i = 1; i <= last_; ++i) count += std::abs(lows_[i] - lows_[i - 1]);
    cells.resize(cells.size() + count);
    Point* out = &cells[cells.size() - count];
    for (const std::int32_t sign = sign_; const std::int32_t y : std::span(lows_ + 1, last_)) {
      for (const std::int32_t rise = y > at.y ? 1 : -1; at.y != y;)
        *out++ = at = {at.x, at.y + rise};
      *out++ = at = {at.x + sign, at.y};
    }
    cells.pop_back();  // The last gate is the end, and is not crossed.
  }

  std::int32_t sign_;
  const BitPlane& lines_;
  std::int32_t last_ = 0;             // Of the gates.
  std::int32_t* run_lows_ = nullptr;  // By line.
  std::int32_t* run_highs_ = nullptr;
  std::int32_t* lows_ = nullptr;  // By gate.
  std::int32_t* highs_ = nullptr;
  std::int32_t* corners_ = nullptr;  // Gates, in order and ending with the last.
};

std::vector<Point> pull_stretches(const Grid& grid, Diagonal rule, std::span<const Point> turns) {
  std::vector<std::int32_t>& memory = PerThread<std::vector<std::int32_t>>::get();
  std::vector<Point> cells;
  cells.reserve(count_cells(SquareTopology(grid, rule), turns) + 1);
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
    const auto pull = [&](auto stretch) {
      while (next < turns.size() && stretch.takes(leg_to(next))) ++next;
      stretch.pull(turns.subspan(first, next - first), next == turns.size(), cells);
    };
    if (rule == Diagonal::never) {
      pull(Stretch<true, false>(grid, forward, memory));
    } else if (forward.y == 0) {
      pull(Stretch<true, true>(grid, forward, memory));
    } else {
      pull(Stretch<false, true>(grid, forward, memory));
    }
    first = cells.back() == turns[next - 1] ? next : next - 1;
  }
  return cells;
}

}  // namespace

std::vector<Point> taut_route(const Grid& grid, Diagonal rule, std::span<const Point> turns) {
  return with_best_instructions([&] { return pull_stretches(grid, rule, turns); });
}

}  // namespace gridpath
