// On any ground: a stretch is replaced by the steps nearest the line between its ends, if those are
// legal and cost no more. Cells are first chosen from the start, and then again from the end.
#include "core/query/looks/straight.hpp"

#include <array>

#include "core/query/looks/string_pulling.hpp"
#include "core/query/looks/taut_route.hpp"
#include "core/search/turns.hpp"

namespace gridpath {
namespace {

std::int64_t cross(Point a, Point b) { return std::int64_t{a.x} * b.y - std::int64_t{a.y} * b.x; }

// A part of a route that takes no link.
class Walk {
 public:
  Walk(const WorldTopology& topology, Point start) : topology_(topology), places_{{start}} {}

  void take(Move move) { places_.push_back(*after(places_.back(), move)); }

  // False if the deadline passed.
  bool pull(bool from_the_end, const Deadline& deadline) {
    const std::size_t last = places_.size() - 1;
    const auto place = [&](std::size_t i) { return from_the_end ? last - i : i; };
    const auto can_join = [&](std::size_t a, std::size_t b) {
      return line(std::min(place(a), place(b)), std::max(place(a), place(b)));
    };
    auto kept = pull_string(places_.size(), deadline, can_join);
    if (!kept) return false;
    if (from_the_end) std::ranges::reverse(*kept);
    std::vector<Place> pulled{places_.front()};
    for (std::size_t i = 1; i < kept->size(); ++i) {
      const std::size_t to = place((*kept)[i]);
      if (!line(place((*kept)[i - 1]), to)) line_ = {places_[to]};
      pulled.insert(pulled.end(), line_.begin(), line_.end());
    }
    places_ = std::move(pulled);
    return true;
  }

  void append_to(std::vector<Point>& cells) const {
    for (const Place& place : places_) cells.push_back(place.cell);
  }

 private:
  struct Place {
    Point cell;
    Point way;  // From the start, and on past any seam.
    Cost cost = 0;
  };

  std::optional<Place> after(const Place& from, Move move) const {
    const Step step = topology_.step(from.cell, move);
    if (step.cost == kNoCost) return std::nullopt;
    const Point heading = topology_.grid().lattice().heading(static_cast<int>(move));
    return Place{step.to, from.way + heading, from.cost + step.cost};
  }

  // Whether a line serves between two places. If so, line_ holds those that it enters.
  bool line(std::size_t from, std::size_t to) {
    using enum Move;
    constexpr std::array kClockwise{right, down_right, down, down_left,
                                    left,  up_left,    up,   up_right};
    const Lattice& lattice = topology_.grid().lattice();
    const Moves allowed =
        lattice.edges() | (topology_.rule() == Diagonal::never ? 0 : lattice.corners());
    const Point way = places_[to].way - places_[from].way;
    std::optional<Move> before;
    for (std::size_t i = 0; i < 2 * kClockwise.size(); ++i) {
      const Move move = kClockwise[i % kClockwise.size()];
      if ((allowed >> static_cast<int>(move) & 1) == 0) continue;
      const Point a = lattice.heading(static_cast<int>(before.value_or(move)));
      const Point b = lattice.heading(static_cast<int>(move));
      if (before && cross(a, way) >= 0 && cross(way, b) > 0) {
        const Mix mix{{*before, move}, {cross(way, b) / cross(a, b), cross(a, way) / cross(a, b)}};
        return follow(mix, 0, from, to) || follow(mix, 1, from, to);
      }
      before = move;
    }
    return false;
  }

  // So many steps in each of two neighbouring directions.
  struct Mix {
    std::array<Move, 2> moves;
    std::array<std::int64_t, 2> counts;
  };

  // Bresenham's algorithm. `tie` says which way it goes where the line is as near to both.
  bool follow(const Mix& mix, int tie, std::size_t from, std::size_t to) {
    const std::int64_t steps = mix.counts[0] + mix.counts[1];
    line_.clear();
    std::optional<Place> at = places_[from];
    for (std::int64_t error = steps - tie; std::ssize(line_) < steps; line_.push_back(*at)) {
      error += 2 * mix.counts[1];
      const bool second = error >= 2 * steps;
      if (second) error -= 2 * steps;
      at = after(*at, mix.moves[second]);
      if (!at || at->cost > places_[to].cost) return false;
    }
    return true;
  }

  const WorldTopology& topology_;
  std::vector<Place> places_;
  std::vector<Place> line_;
};

}  // namespace

std::optional<std::vector<Point>> straightened(const UnitGrid& unit, std::span<const Point> turns,
                                               const Deadline& deadline) {
  if (can_pull_taut(unit.grid(), unit.rule())) return taut_route(unit.grid(), unit.rule(), turns);

  const WorldTopology topology(unit.grid(), unit.rule());
  std::vector<Point> cells;
  std::optional<Walk> walk(std::in_place, topology, turns.front());
  bool in_time = true;
  const auto finish_walk = [&] {
    in_time = in_time && walk->pull(false, deadline) && walk->pull(true, deadline);
    walk->append_to(cells);
  };
  for (std::size_t i = 1; i < turns.size() && in_time; ++i) {
    topology.walk(turns[i - 1], turns[i], [&](Point entered, Move move) {
      if (move < Move::first_link) {
        walk->take(move);
      } else {
        finish_walk();
        walk.emplace(topology, entered);
      }
      return true;
    });
  }
  finish_walk();
  return in_time ? std::optional(std::move(cells)) : std::nullopt;
}

}  // namespace gridpath
