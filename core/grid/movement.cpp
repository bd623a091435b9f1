#include "core/grid/movement.hpp"

namespace gridpath {
namespace {

constexpr std::array<std::string_view, 4> kRuleNames{"never", "no_corners", "one_corner", "always"};

constexpr std::array<std::array<Moves, 512>, 4> tabulate_moves() {
  std::array<std::array<Moves, 512>, 4> table{};
  for (std::size_t rule = 0; rule < table.size(); ++rule) {
    for (unsigned block = 0; block < 512; ++block) {
      for (int direction = 0; direction < 8; ++direction) {
        if (steps_within(block, static_cast<Diagonal>(rule), {0, 0}, kSteps[direction])) {
          table[rule][block] |= 1U << direction;
        }
      }
    }
  }
  return table;
}

}  // namespace

constinit const std::array<std::array<Moves, 512>, 4> kMovesByRule = tabulate_moves();

std::string_view name_of(Diagonal rule) { return kRuleNames[static_cast<std::size_t>(rule)]; }

std::optional<Diagonal> diagonal_named(std::string_view name) {
  const auto* found = std::ranges::find(kRuleNames, name);
  if (found == kRuleNames.end()) return std::nullopt;
  return static_cast<Diagonal>(found - kRuleNames.begin());
}

}  // namespace gridpath
