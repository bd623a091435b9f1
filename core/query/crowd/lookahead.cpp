#include "core/query/crowd/lookahead.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace gridpath::crowds {
namespace {

// Losses, in halves of a tick. A step aside and back loses two ticks: that is worth it to spare a
// unit at its goal or one that comes head on, but not one that a wait would avoid.
constexpr std::size_t kTick = 2;
constexpr std::size_t kMeeting = 3;
constexpr std::size_t kDisturbing = 5;
constexpr std::size_t kHeadOn = 6;

// A unit that means to wait or to go round looks again after so many ticks.
constexpr int kStale = 4;

// A window can be too short to see past a crowd, so a unit that gets no nearer for so long pushes.
constexpr std::uint32_t kIdleBeforePushing = 8;

constexpr Point kNowhere{-1, -1};

std::size_t loss_of(const Ground& ground, Cost lost) {
  if (lost == 0) return 0;
  if (ground.counts_steps()) return lost == ground.tick_price() ? kTick : 2 * kTick;
  return (lost * kTick + ground.tick_price() - 1) / ground.tick_price();
}

}  // namespace

Lookahead::Lookahead(const Crowd& crowd, int window, Dice& dice)
    : crowd_(crowd),
      window_(window),
      dice_(dice),
      cells_(crowd.grid, {}),
      intents_(crowd.start.places.size()),
      wishes_(intents_.size()) {
  std::iota(slot_at_.begin(), slot_at_.end(), std::uint8_t{0});
}

std::span<const Point> Lookahead::wishes(const Configuration& now, const Deadline& until) {
  const auto goal_of = [&](UnitId unit) -> const Goal& { return crowd_.goals[now.goals[unit]]; };
  for (const UnitId unit : now.order) advance(unit, goal_of(unit), now.places[unit]);
  std::size_t searches = 0;
  for (const UnitId unit : now.order) {
    Intent& intent = intents_[unit];
    if (intent.is_resting || (intent.is_booked && !needs_search(unit))) continue;
    const Goal& goal = goal_of(unit);
    if ((++searches % 64 == 0 || !goal.ground->is_one_cell()) && until.passed()) break;
    if (std::exchange(intent.is_booked, true)) book(unit, *goal.ground, 0, window_, -1);
    search(intent, goal);
    book(unit, *goal.ground, 0, window_, 1);
  }
  for (const UnitId unit : now.order) {
    const Intent& intent = intents_[unit];
    const bool has_wish = intent.is_booked && intent.progress.idle <= kIdleBeforePushing;
    wishes_[unit] = has_wish ? intent.places[slot_at_[1]] : kNowhere;
    if (intent.is_booked) book(unit, *goal_of(unit).ground, 0, 0, -1);
  }
  std::rotate(slot_at_.begin(), slot_at_.begin() + 1, slot_at_.end());
  return wishes_;
}

// A unit that is where it meant to be keeps its intent, with one more tick at the end.
void Lookahead::advance(UnitId unit, const Goal& goal, Point at) {
  Intent& intent = intents_[unit];
  const Ground& ground = *goal.ground;
  if (intent.is_booked || intent.is_resting) intent.progress.note(goal, intent.at, at);
  intent.at = at;
  if (intent.is_resting != (at == goal.cell)) {
    intent.is_resting = !intent.is_resting;
    intent.progress = {};
    ground.for_each_cell(goal.cell,
                         [&](Point cell) { cells_[cell].is_rested_on = intent.is_resting; });
  }
  if (!intent.is_booked) return;
  intent.is_booked = !intent.is_resting && intent.places[slot_at_[0]] == at;
  if (!intent.is_booked) return book(unit, ground, 0, window_ - 1, -1);
  ++intent.age;
  extend(intent, goal);
  book(unit, ground, window_, window_, 1);
}

void Lookahead::book(UnitId unit, const Ground& ground, int first, int last, int sign) {
  for (int depth = first; depth <= last; ++depth) {
    const std::uint8_t slot = slot_at_[depth];
    ground.for_each_cell(intents_[unit].places[slot],
                         [&](Point cell) { cells_[cell].slots[slot] += sign * mark_of(unit); });
  }
}

bool Lookahead::needs_search(UnitId unit) {
  const Intent& intent = intents_[unit];
  if (!intent.is_direct && intent.age >= kStale) return true;
  const Cell* before = &cells_[intent.at];
  for (int depth = 1; depth <= window_; ++depth) {
    const std::uint8_t slot = slot_at_[depth];
    const Cell* const cell = &cells_[intent.places[slot]];
    if (cell->is_rested_on || cell->slots[slot] != mark_of(unit)) return true;
    const std::uint16_t leaving = cell->slots[slot_at_[depth - 1]];
    if (cell != before && leaving != 0 && leaving == before->slots[slot]) return true;
    before = cell;
  }
  return false;
}

// Calls visit(to, loss against a cheapest route, loss to other units, whether it is diagonal).
template <class Visit>
void Lookahead::for_each_step(const Goal& goal, Point from, int depth, Visit visit) {
  const Ground& ground = *goal.ground;
  const std::uint8_t slot = slot_at_[depth];
  const std::uint8_t next_slot = slot_at_[depth + 1];
  const std::uint16_t coming = cells_[from].slots[next_slot];
  const auto offer = [&](Point to, std::size_t loss, bool is_diagonal) {
    std::size_t worst = 0;
    ground.for_each_cell(to, [&](Point covered) {
      const Cell& cell = cells_[covered];
      const bool is_head_on = coming != 0 && cell.slots[slot] == coming && to != from;
      worst = std::max({worst, cell.slots[next_slot] != 0 ? kMeeting : 0,
                        cell.is_rested_on ? kDisturbing : 0, is_head_on ? kHeadOn : 0});
    });
    visit(to, loss, worst, is_diagonal);
  };
  const Distances::Slope slope = goal.own->slope_at(from);
  ground.successors(from, [&](Point to, Cost price, Move move) {
    const std::int64_t rise = slope.rise_to(to);
    if (rise == Distances::kLost) return;
    offer(to, loss_of(ground, price + static_cast<Cost>(rise)), ground.is_diagonal(move));
  });
  offer(from, from == goal.cell ? 0 : kTick, false);
}

void Lookahead::extend(Intent& intent, const Goal& goal) {
  Point& last = intent.places[slot_at_[window_]];
  std::uint64_t best = UINT64_MAX;
  std::uint64_t chance = dice_.roll();
  bool is_direct = false;
  for_each_step(goal, intent.places[slot_at_[window_ - 1]], window_ - 1,
                [&](Point to, std::size_t loss, std::size_t met, bool is_diagonal) {
                  chance = std::rotr(chance, 7);
                  const std::uint64_t rank =
                      (loss + met) << 8 | (is_diagonal ? 128 : 0) | (chance & 127);
                  if (rank >= best) return;
                  best = rank;
                  last = to;
                  is_direct = loss == 0;
                });
  intent.is_direct &= is_direct;
}

// Dijkstra's algorithm over places and ticks, by loss. The newest of equals goes first, so with
// nobody in the way it goes straight down.
void Lookahead::search(Intent& intent, const Goal& goal) {
  nodes_.assign(2, {intent.at});
  std::uint32_t index = 1;
  for (std::size_t loss = 0; nodes_[index].depth < window_;) {
    expand(goal, index, loss);
    while (buckets_[loss] == 0) ++loss;
    index = std::exchange(buckets_[loss], nodes_[buckets_[loss]].next);
  }
  intent.age = 0;
  intent.is_direct = nodes_[index].is_direct;
  for (; index != 0; index = nodes_[index].parent) {
    intent.places[slot_at_[nodes_[index].depth]] = nodes_[index].at;
  }
  for (Cell* const cell : touched_) cell->closed = 0;
  touched_.clear();
  std::fill_n(buckets_.begin(), std::exchange(last_bucket_, 0) + 1, 0);
}

void Lookahead::expand(const Goal& goal, std::uint32_t index, std::size_t loss) {
  const Node node = nodes_[index];
  Cell& cell = cells_[node.at];
  if ((cell.closed >> node.depth & 1) != 0) return;
  cell.closed |= 1U << node.depth;
  touched_.push_back(&cell);
  const auto first = static_cast<std::uint32_t>(nodes_.size());
  std::uint64_t chance = dice_.roll();
  for_each_step(goal, node.at, node.depth,
                [&](Point to, std::size_t lost, std::size_t met, bool is_diagonal) {
                  const std::size_t bucket = std::min(loss + lost + met, kBuckets - 1);
                  last_bucket_ = std::max(last_bucket_, bucket);
                  const auto added = static_cast<std::uint32_t>(nodes_.size());
                  nodes_.push_back({to, index, 0, node.depth + 1, node.is_direct && lost == 0});
                  // Among this node's equal steps, a diagonal one goes behind, and a straight one
                  // may.
                  std::uint32_t& head = buckets_[bucket];
                  const bool goes_behind =
                      head >= first && (is_diagonal || ((chance >>= 1) & 1) != 0);
                  nodes_.back().next = std::exchange(goes_behind ? nodes_[head].next : head, added);
                });
}

}  // namespace gridpath::crowds
