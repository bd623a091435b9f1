// Builds a route turn by turn. Equal routes abound on a grid, and contraction picks among them
// blindly, so this takes the zigzags out where it can do so at the same cost.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/index/graph/graph.hpp"
#include "core/search/turns.hpp"

namespace gridpath::indexing {

// Whether the run from `from` to `to` heads the same way as that from `other` to `end`.
bool head_alike(const SquareTopology& topology, Point from, Point to, Point other, Point end);
bool head_alike(const WorldTopology& topology, Point from, Point to, Point other, Point end);

// Where two runs turn if they change places, provided that is legal and costs the same. On the
// backward side they are walked from the last point to the first.
std::optional<Point> swap_runs(const SquareTopology& topology, Side side,
                               std::array<Point, 3> runs);
std::optional<Point> swap_runs(const WorldTopology& topology, Side side, std::array<Point, 3> runs);

template <Topology T>
class Straightener {
 public:
  explicit Straightener(const T& topology) : topology_(topology) {}

  const std::vector<Point>& turns() const { return turns_; }
  void clear() { turns_.clear(); }
  void add(Point next) { append_turn(topology_, turns_, next); }

  void add_and_straighten(Side side, Point next) {
    add(next);
    while (remove_last_zigzag(side)) {
    }
  }

 private:
  // Three runs that head one way, another, and the first again become two if the middle run can
  // change places with either of the others.
  bool remove_last_zigzag(Side side) {
    const std::size_t count = turns_.size();
    if (count < 4) return false;
    const auto last = turns_.end() - 4;
    const std::array<Point, 4> p{last[0], last[1], last[2], last[3]};
    if (!head_alike(topology_, p[0], p[1], p[2], p[3])) return false;

    std::optional<Point> turn = swap_runs(topology_, side, {p[1], p[2], p[3]});
    if (!turn) turn = swap_runs(topology_, side, {p[0], p[1], p[2]});
    if (!turn) return false;
    turns_.resize(count - 3);
    add(*turn);
    add(p[3]);
    return turns_.size() < count;
  }

  const T& topology_;
  std::vector<Point> turns_;
};

}  // namespace gridpath::indexing
