// Makes a whole flow field out of that of a similar grid, in time that follows the cells whose
// costs change: Ramalingam and Reps's DynamicSWSF-FP, which is also LPA* without an estimate.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/grid/difference.hpp"
#include "core/search/flow.hpp"
#include "core/search/scratch.hpp"

namespace gridpath {

template <Topology T>
class FlowRepair {
 public:
  // `old` is the whole field of `before` for the same goals, which are in reading order.
  FlowRepair(const T& before, const Flow& old, const T& after, std::span<const Point> goals)
      : before_(before), after_(after), old_(old), goals_(goals), queue_(after.cheapest_step()) {
    scratch_->nodes.reset(after.grid(), Node{});
  }

  // Nothing if the deadline passed, or if it would expand more than `limit` cells. Call it once.
  // It can give `distances` only if the old field has them.
  std::optional<Flow> run(bool distances, std::uint64_t limit, const Deadline& deadline) {
    flow_ = {old_.rect, old_.moves};
    if (distances) flow_.distances = old_.distances;
    std::uint64_t next_clock_check = 0;
    const auto may_go_on = [&] {
      if (expanded_ < next_clock_check) return expanded_ <= limit;
      next_clock_check = expanded_ + 1024;
      return expanded_ <= limit && !deadline.passed();
    };
    const auto note = [&](Point changed, auto... /*weights*/) {
      after_.dependents(changed, [&](Point cell) {
        ++expanded_;
        choose_again(cell);
      });
      return may_go_on();
    };
    if (!for_each_difference(before_.grid(), after_.grid(), note)) return std::nullopt;
    const std::vector<Point> ends = ends_of_changed_passages(before_.grid(), after_.grid());
    if (!std::ranges::all_of(ends, note)) return std::nullopt;
    while (!queue_.empty()) {
      if (!may_go_on()) return std::nullopt;
      queue_.take_bucket([&](const FloodQueue::Entry entry) { expand(entry); });
    }
    return std::move(flow_);
  }

  std::uint64_t expanded() const { return expanded_; }

 private:
  static constexpr Cost kUnread = kNoCost - 1;

  struct Node {
    Cost was = kUnread;
    Cost cost = 0;     // What its predecessors were last told: the paper's d, and LPA*'s g.
    Cost offered = 0;  // By its best successor: rhs. It is queued while the two differ.
  };

  struct Memory {
    CellTable<Node> nodes;
    std::vector<std::pair<Node*, Cost>> trail;

    std::size_t memory_bytes() const {
      return nodes.memory_bytes() + trail.capacity() * sizeof(trail[0]);
    }
  };

  Node& node(Point cell) {
    Node& found = scratch_->nodes[cell];
    if (found.was == kUnread) read_old_cost(cell, &found);
    return found;
  }

  // A field is usually kept without its costs. They come from following its moves, as far as a
  // goal or a cell that has been read.
  void read_old_cost(Point cell, Node* at) {
    auto& trail = scratch_->trail;
    while (at->was == kUnread) {
      const Move move = old_.moves[old_.index(cell)];
      if (!old_.distances.empty() || move == Move::stay || move == Move::none) {
        const Cost end = move == Move::stay ? 0 : kNoCost;
        const Cost cost = old_.distances.empty() ? end : old_.distances[old_.index(cell)];
        *at = {cost, cost, cost};
        break;
      }
      const Step step = before_.step(cell, move);
      trail.emplace_back(at, step.cost);
      at = &scratch_->nodes[cell = step.to];
    }
    for (Cost cost = at->was; !trail.empty(); trail.pop_back()) {
      cost += trail.back().second;
      *trail.back().first = {cost, cost, cost};
    }
  }

  void set_offer(Point cell, Node& own, Cost offered, Move move) {
    flow_.moves[flow_.index(cell)] = move;
    if (offered == own.offered) return;
    own.offered = offered;
    if (!flow_.distances.empty()) flow_.distances[flow_.index(cell)] = offered;
    enqueue(cell, own);
  }

  void enqueue(Point cell, const Node& own) {
    const Cost key = std::min(own.cost, own.offered);
    if (own.cost != own.offered) queue_.push(key, {key, cell});
  }

  void choose_again(Point cell) {
    Node& own = node(cell);
    if (!after_.grid().open(cell)) return set_offer(cell, own, kNoCost, Move::none);
    if (std::ranges::binary_search(goals_, cell, reads_before)) {
      return set_offer(cell, own, 0, Move::stay);
    }
    Arrival<T> best = Arrival<T>::never();
    after_.successors(cell, [&](Point next, Cost step, Move move) {
      const Cost onward = node(next).cost;
      if (onward == kNoCost) return;
      if (const Arrival<T> way(onward + step, next, move); way.beats(best)) best = way;
    });
    if (best == Arrival<T>::never()) return set_offer(cell, own, kNoCost, Move::none);
    set_offer(cell, own, best.cost(), best.move());
  }

  void expand(FloodQueue::Entry entry) {
    Node& own = scratch_->nodes[entry.at];
    if (own.cost == own.offered || std::min(own.cost, own.offered) != entry.cost) return;
    ++expanded_;
    own.offered < own.cost ? lower(entry.at, own) : raise(entry.at, own);
  }

  void lower(Point cell, Node& own) {
    const Cost cost = own.cost = own.offered;
    after_.predecessors(cell, [&](Point previous, Cost step, Move move) {
      Node& other = node(previous);
      if (cost + step > other.offered) return;
      if (cost + step < other.offered || move > flow_.moves[flow_.index(previous)]) {
        set_offer(previous, other, cost + step, move);
      }
    });
  }

  // The cell's cost is unknown until it is lowered again, so those that lead to it choose again.
  void raise(Point cell, Node& own) {
    own.cost = kNoCost;
    enqueue(cell, own);
    if (!after_.grid().open(cell)) return;  // They are its dependents, and have.
    after_.predecessors(cell, [&](Point previous, Cost /*step*/, Move move) {
      if (flow_.moves[flow_.index(previous)] == move) choose_again(previous);
    });
  }

  T before_;
  T after_;
  const Flow& old_;
  std::span<const Point> goals_;
  const Scratch<Memory> scratch_;
  FloodQueue queue_;
  Flow flow_;
  std::uint64_t expanded_ = 0;
};

}  // namespace gridpath
