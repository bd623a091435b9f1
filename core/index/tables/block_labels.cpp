#include "core/index/tables/block_labels.hpp"

#include <array>
#include <deque>

#include "core/index/hierarchy.hpp"
#include "core/search/cpu.hpp"

namespace gridpath::indexing {
namespace {

// One number for each cell of a block. Loops over these compile to vector instructions.
using Lanes = std::array<std::int32_t, Blocks::kCells>;

// Real distances are shorter, and adding one to it does not overflow.
constexpr std::int32_t kAbsent = 1 << 30;
constexpr Cost kMaxGateCost = kAbsent / 2;

class BlockLabeller {
 public:
  BlockLabeller(const Hierarchy& hierarchy, const Views& views)
      : hierarchy_(hierarchy), views_(views), position_(hierarchy.core.size(), kNoPosition) {}

  // Appends the block's approaches, and returns its box.
  Box add(std::uint32_t block, std::deque<Approach>& approaches) {
    Box box;
    for (const View& view : views_.of(block)) {
      measure(view, views_.blocks.origin(block));
      if (hierarchy_.in_core(view.node)) {
        offer({.corner = view.place, .gate = view.node});
        continue;
      }
      const Label& label = hierarchy_.label(kForward, view.node);
      box.add(label.box);
      hierarchy_.labels(kForward).entries.each(label.gates(), [&](LinkId id, NodeId to, Cost cost) {
        offer({0, view.place, static_cast<std::uint32_t>(cost), to, id});
      });
    }
    drop_covered_gates();
    for (const Gate* gate : kept_) write(*gate, approaches);

    work_ = 20 * offers_.size() + 2 * gates_.size() * kept_.size() + 1;
    for (const Gate& gate : gates_) position_[gate.node] = kNoPosition;
    gates_.clear();
    offers_.clear();
    return box;
  }

  std::size_t last_work() const { return work_; }

 private:
  static constexpr std::uint32_t kNoPosition = kNoNode;

  struct Gate {
    Lanes distance;
    Lanes offer;  // Which gave the distance.
    NodeId node;
    std::int32_t nearest;
    std::int32_t furthest;

    void summarise() {
      std::int32_t low = kAbsent;
      std::int32_t high = -1;
      for (const std::int32_t each : distance) {
        low = std::min(low, each);
        high = std::max(high, each < kAbsent ? each : -1);
      }
      nearest = low;
      furthest = high;
    }
  };

  void measure(const View& view, Point origin) {
    const Point delta = origin - view.place.point();
    const auto straight = static_cast<std::int32_t>(views_.length({}, {1, 0}));
    const auto extra = static_cast<std::int32_t>(views_.length({}, {1, 1})) - straight;
    for (int y = 0; y < 8; ++y) {
      const auto row = static_cast<std::uint32_t>(view.cells >> 8 * y);
      const int dy = std::abs(delta.y + y);
#pragma GCC unroll 1
      for (int x = 0; x < 8; ++x) {
        const int dx = std::abs(delta.x + x);
        const int length = std::max(dx, dy) * straight + std::min(dx, dy) * extra;
        to_corner_[8 * y + x] = (row >> x & 1) != 0 ? length : kAbsent;
      }
    }
  }

  void offer(const Approach& approach) {
    std::uint32_t& position = position_[approach.gate];
    if (position == kNoPosition) {
      position = gates_.size();
      gates_.emplace_back().node = approach.gate;
      gates_.back().distance.fill(kAbsent);
    }
    Gate& gate = gates_[position];
    const auto id = static_cast<std::int32_t>(offers_.size());
    const auto cost = static_cast<std::int32_t>(approach.cost);
    const Lanes to_corner = to_corner_;
    for (int cell = 0; cell < Blocks::kCells; ++cell) {
      const std::int32_t distance = to_corner[cell] + cost;
      const std::int32_t better = -static_cast<std::int32_t>(distance < gate.distance[cell]);
      gate.offer[cell] = (id & better) | (gate.offer[cell] & ~better);
      gate.distance[cell] = std::min(gate.distance[cell], distance);
    }
    offers_.push_back(approach);
  }

  // A cell does not need a gate that it reaches as cheaply through a nearer one.
  void drop_covered_gates() {
    order_.clear();
    for (Gate& gate : gates_) {
      gate.summarise();
      order_.push_back(std::uint64_t{static_cast<std::uint32_t>(gate.nearest)} << 32 | gate.node);
    }
    sort_order();
    kept_.clear();
    for (const std::uint64_t key : order_) {
      Gate& gate = gates_[position_[static_cast<NodeId>(key)]];
      for (std::size_t i = 0; i < kept_.size() && gate.furthest >= 0; ++i) cover(gate, *kept_[i]);
      if (gate.furthest >= 0) kept_.push_back(&gate);
    }
  }

  [[gnu::noinline]] void sort_order() { std::ranges::sort(order_); }

  void cover(Gate& gate, const Gate& nearer) const {
    const Cost between = hierarchy_.core.onward(kForward, nearer.node, gate.node);
    if (nearer.nearest + between > static_cast<Cost>(gate.furthest)) return;
    const auto onward = static_cast<std::int32_t>(between);
    const Lanes first = nearer.distance;
    for (int cell = 0; cell < Blocks::kCells; ++cell) {
      const std::int32_t distance = gate.distance[cell];
      gate.distance[cell] = first[cell] + onward <= distance ? kAbsent : distance;
    }
    gate.summarise();
  }

  [[gnu::noinline]] void write(const Gate& gate, std::deque<Approach>& approaches) {
    used_.clear();
    for (int cell = 0; cell < Blocks::kCells; ++cell) {
      if (gate.distance[cell] == kAbsent) continue;
      Approach& approach = offers_[gate.offer[cell]];
      if (approach.cells == 0) used_.push_back(&approach);
      approach.cells |= std::uint64_t{1} << cell;
    }
    for (const Approach* approach : used_) approaches.push_back(*approach);
  }

  const Hierarchy& hierarchy_;
  const Views& views_;
  std::vector<std::uint32_t> position_;  // Of each core node in gates_.
  Lanes to_corner_{};
  std::vector<Gate> gates_;
  std::vector<Approach> offers_;
  std::vector<std::uint64_t> order_;
  std::vector<const Gate*> kept_;
  std::vector<const Approach*> used_;
  std::size_t work_ = 0;
};

bool costs_fit(const Links& entries) {
  Cost dearest = 0;
  entries.each({0, entries.size()},
               [&](LinkId, NodeId, Cost cost) { dearest = std::max(dearest, cost); });
  return dearest < kMaxGateCost;
}

}  // namespace

std::optional<BlockLabels> label_blocks(const Hierarchy& hierarchy, std::size_t max_bytes,
                                        BuildControl& control) {
  const Views* views = hierarchy.joiner->views();
  if (views == nullptr || hierarchy.labelled_end < hierarchy.node_count() ||
      !costs_fit(hierarchy.labels(kForward).entries)) {
    return std::nullopt;
  }
  const std::uint32_t count = views->blocks.count();
  BlockLabels labels;
  labels.blocks.resize(count + 1);
  BlockLabeller labeller(hierarchy, *views);
  std::deque<Approach> approaches;
  for (std::uint32_t block = 0; block < count; ++block) {
    labels.blocks[block].box =
        with_best_instructions([&] { return labeller.add(block, approaches); });
    labels.blocks[block + 1].first = approaches.size();
    const std::size_t bytes = labels.memory_bytes() + approaches.size() * sizeof(Approach);
    if (bytes > max_bytes || !control.hold(2 * bytes) ||
        !control.proceed(labeller.last_work(), 1.0 * block / count)) {
      return std::nullopt;
    }
  }
  labels.approaches.assign(approaches.begin(), approaches.end());
  return labels;
}

}  // namespace gridpath::indexing
