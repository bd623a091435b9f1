// The words are the format's number and the tick, and then for each unit a head and its
// script.
#include "core/query/crowd/tick_state.hpp"

#include <algorithm>

namespace gridpath::crowds {
namespace {

constexpr std::uint32_t kFormat = 1;
constexpr std::uint32_t kLowHalf = 0xFFFF;

// The words of a head. Two values in one word have half each.
enum Head : std::uint8_t {
  kGoal,
  kRankAndIdle,
  kBehind,
  kCameFrom,
  kSidestep,
  kLengthAndGroup,
  kHeadSize
};

}  // namespace

std::vector<std::uint32_t> to_words(const TickState& state) {
  std::vector<std::uint32_t> words{kFormat, state.tick};
  for (const UnitState& unit : state.units) {
    const auto length = static_cast<std::uint32_t>(unit.script.size());
    words.insert(words.end(),
                 {pack_point(unit.goal), unit.rank << 16 | std::min(unit.progress.idle, kLowHalf),
                  unit.progress.behind, pack_point(unit.habit.came_from),
                  static_cast<std::uint32_t>(unit.habit.aside) << 16 | unit.habit.ticks_aside,
                  length << 16 | (unit.is_in_group ? 1 : 0)});
    for (const Point place : unit.script) words.push_back(pack_point(place));
  }
  return words;
}

std::optional<TickState> state_from(std::span<const std::uint32_t> words) {
  if (words.empty()) return TickState{};
  if (words.size() < 2 || words[0] != kFormat) return std::nullopt;
  TickState state{words[1]};
  for (words = words.subspan(2); !words.empty();) {
    if (words.size() < kHeadSize) return std::nullopt;
    const std::size_t length = words[kLengthAndGroup] >> 16;
    if (words.size() < kHeadSize + length) return std::nullopt;
    UnitState unit{
        unpack_point(words[kGoal]),
        (words[kLengthAndGroup] & 1) != 0,
        words[kRankAndIdle] >> 16,
        {words[kRankAndIdle] & kLowHalf, words[kBehind]},
        {unpack_point(words[kCameFrom]), static_cast<Move>(words[kSidestep] >> 16 & 0xFF),
         static_cast<std::uint16_t>(words[kSidestep])}};
    for (const std::uint32_t word : words.subspan(kHeadSize, length)) {
      unit.script.push_back(unpack_point(word));
    }
    words = words.subspan(kHeadSize + length);
    state.units.push_back(std::move(unit));
  }
  return state;
}

}  // namespace gridpath::crowds
