// The words are the format's number and the tick, and then for each unit a head of four and its
// script.
#include "core/query/crowd/tick_state.hpp"

#include <algorithm>

namespace gridpath::crowds {
namespace {

constexpr std::uint32_t kFormat = 1;
constexpr std::size_t kHead = 4;
constexpr std::uint32_t kLowHalf = 0xFFFF;

}  // namespace

std::vector<std::uint32_t> to_words(const TickState& state) {
  std::vector<std::uint32_t> words{kFormat, state.tick};
  for (const UnitState& unit : state.units) {
    const auto length = static_cast<std::uint32_t>(unit.script.size());
    words.insert(words.end(),
                 {pack_point(unit.goal), unit.rank << 16 | std::min(unit.progress.idle, kLowHalf),
                  unit.progress.behind, length << 1 | (unit.is_in_group ? 1 : 0)});
    for (const Point place : unit.script) words.push_back(pack_point(place));
  }
  return words;
}

std::optional<TickState> state_from(std::span<const std::uint32_t> words) {
  if (words.empty()) return TickState{};
  if (words.size() < 2 || words[0] != kFormat) return std::nullopt;
  TickState state{words[1]};
  for (words = words.subspan(2); !words.empty();) {
    if (words.size() < kHead || words.size() - kHead < words[3] >> 1) return std::nullopt;
    UnitState unit{unpack_point(words[0]),
                   (words[3] & 1) != 0,
                   words[1] >> 16,
                   {words[1] & kLowHalf, words[2]}};
    for (const std::uint32_t word : words.subspan(kHead, words[3] >> 1)) {
      unit.script.push_back(unpack_point(word));
    }
    words = words.subspan(kHead + unit.script.size());
    state.units.push_back(std::move(unit));
  }
  return state;
}

}  // namespace gridpath::crowds
