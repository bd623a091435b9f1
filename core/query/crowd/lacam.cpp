#include "core/query/crowd/lacam.hpp"

#include <algorithm>
#include <deque>
#include <string_view>
#include <unordered_map>

#include "core/query/crowd/pibt.hpp"

namespace gridpath::crowds {
namespace {

// A search starts again once it has filled this, and what a few plans would take, if no more units
// have arrived in its second half.
constexpr std::size_t kUsualMemory = std::size_t{32} << 20;
constexpr std::uint64_t kPlansInMemory = 4;

constexpr std::size_t kReturnsPerRestart = 1000;
constexpr std::int64_t kCellsBetweenClocks = 512;

struct Node {
  Configuration configuration;
  Node* parent = nullptr;

  // An odometer over the steps of the first units in its order. When it has gone round, it gains a
  // digit.
  std::vector<std::uint8_t> choices;
  std::uint32_t shift = 0;  // Which of a unit's steps counts as the first.
  bool is_spent = false;
};

std::uint64_t hash_of(const Configuration& configuration) {
  const std::vector<Point>& places = configuration.places;
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(places.data()), places.size() * sizeof(Point)});
}

class Lacam {
 public:
  Lacam(const Crowd& crowd, const Configuration& start, Dice& dice, const SearchEffort& effort)
      : crowd_(crowd),
        dice_(dice),
        pibt_(crowd, dice),
        effort_(effort),
        node_bytes_(sizeof(Node) + 128 +
                    start.places.size() * (sizeof(Point) + 2 * sizeof(UnitId))),
        memory_(std::max<std::size_t>(kUsualMemory,
                                      kPlansInMemory * effort.longest_trip * node_bytes_)),
        start_(start) {}

  Searched run() {
    std::int64_t cells = 0;
    for (const GoalId goal : start_.goals) cells += crowd_.goals[goal].ground->area();
    const auto interval =
        static_cast<std::uint64_t>(kCellsBetweenClocks / std::max<std::int64_t>(cells, 1) + 1);
    for (restart(); !open_.empty(); ++result_.ticks_tried) {
      if (result_.ticks_tried % interval == 0 && effort_.deadline.passed()) return result_;
      if (is_done_) return found(*open_.back());
      if (result_.ticks_tried == effort_.most_ticks) return result_;
      if (is_lost()) {
        dice_.shuffle(start_.order);
        restart();
      }
      expand(*open_.back());
      while (!open_.empty() && open_.back()->is_spent) open_.pop_back();
    }
    result_.end = Searched::End::exhausted;
    return result_;
  }

 private:
  bool is_lost() const {
    const std::size_t bytes = nodes_.size() * node_bytes_ + open_.size() * sizeof(std::uintptr_t);
    return bytes > memory_ && bytes > 2 * nodes_at_best_ * node_bytes_;
  }

  void restart() {
    most_arrived_ = -1;
    open_.clear();
    known_.clear();
    nodes_.clear();
    next_ = start_;
    std::stable_partition(next_.order.begin(), next_.order.end(),
                          [&](UnitId unit) { return !crowd_.has_arrived(start_, unit); });
    visit(nullptr);
  }

  void expand(Node& node) {
    force_steps(node);
    const bool found = pibt_.tick(node.configuration, forced_, next_);
    advance(node, found ? forced_.size() : pibt_.forced_taken() + 1);
    if (found) visit(&node);
  }

  void force_steps(const Node& node) {
    forced_.clear();
    counts_.clear();
    for (const std::uint8_t choice : node.choices) {
      const UnitId unit = node.configuration.order[forced_.size()];
      const Point from = node.configuration.places[unit];
      const Goal& goal = crowd_.goals[node.configuration.goals[unit]];
      steps_.assign(1, {unit, from, Move::stay});
      goal.ground->successors(from, [&](Point to, Cost, Move move) {
        if (goal.ground->is_reversible() || goal.ground->connected(to, goal.cell)) {
          steps_.push_back({unit, to, move});
        }
      });
      forced_.push_back(steps_[(choice + (node.shift >> forced_.size() % 16)) % steps_.size()]);
      counts_.push_back(steps_.size());
    }
  }

  // On to the next choices that differ in their first `digits`: if those collide, so do all others
  // that have them.
  void advance(Node& node, std::size_t digits) const {
    for (std::size_t i = node.choices.size(); i-- > 0;) {
      if (i < digits && ++node.choices[i] < counts_[i]) return;
      node.choices[i] = 0;
    }
    node.is_spent = node.choices.size() == start_.places.size();
    node.choices.push_back(0);
  }

  // A configuration that is known is taken up again, which keeps plans short. Now and then the
  // start is, in case an early choice was the bad one.
  void visit(Node* parent) {
    const std::uint64_t hash = hash_of(next_);
    for (auto [same, end] = known_.equal_range(hash); same != end; ++same) {
      if (same->second->configuration.places != next_.places) continue;
      Node* const again = dice_.below(kReturnsPerRestart) == 0 ? &nodes_.front() : same->second;
      if (again != open_.back()) open_.push_back(again);
      return;
    }
    is_done_ = crowd_.settle(next_);
    note_arrivals();
    nodes_.push_back({next_, parent, {}, static_cast<std::uint32_t>(dice_.roll() >> 33)});
    known_.emplace(hash, &nodes_.back());
    open_.push_back(&nodes_.back());
  }

  void note_arrivals() {
    const auto is_on_its_way = [&](UnitId unit) { return !crowd_.has_arrived(next_, unit); };
    const auto arrived =
        next_.order.end() - std::ranges::partition_point(next_.order, is_on_its_way);
    if (arrived <= most_arrived_) return;
    most_arrived_ = arrived;
    nodes_at_best_ = nodes_.size();
    result_.nearest = next_;
  }

  Searched found(Node& last) {
    result_.end = Searched::End::found;
    for (Node* node = &last; node != nullptr; node = node->parent) {
      result_.ticks.push_front(std::move(node->configuration));
    }
    return std::move(result_);
  }

  const Crowd& crowd_;
  Dice& dice_;
  Pibt pibt_;
  const SearchEffort effort_;
  const std::size_t node_bytes_;
  const std::size_t memory_;
  Configuration start_;
  Configuration next_;
  std::deque<Node> nodes_;
  std::unordered_multimap<std::uint64_t, Node*> known_;
  std::vector<Node*> open_;
  std::vector<Forced> forced_;
  std::vector<Forced> steps_;
  std::vector<std::size_t> counts_;  // How many steps each forced unit has.
  std::ptrdiff_t most_arrived_ = -1;
  std::size_t nodes_at_best_ = 0;
  bool is_done_ = false;
  Searched result_;
};

}  // namespace

Searched search_configurations(const Crowd& crowd, const Configuration& start, Dice& dice,
                               const SearchEffort& effort) {
  return Lacam(crowd, start, dice, effort).run();
}

}  // namespace gridpath::crowds
