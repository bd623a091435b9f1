#include "proto/wire/warnings.hpp"

#include <algorithm>

#include "proto/text/text.hpp"

namespace gridpath::wire {
namespace {

// This runs outside any budget, so a huge legend is not searched to its end.
std::optional<std::string_view> likely_terrain(const Legend& legend, std::string_view name) {
  constexpr std::size_t kMostCompared = 256;
  constexpr std::size_t kLongestCompared = 32;
  if (name.size() > kLongestCompared || parse_number(name)) return std::nullopt;
  std::vector<std::string_view> known;
  for (const Terrain& terrain :
       std::span(legend.terrains()).first(std::min(legend.size(), kMostCompared))) {
    if (terrain.name.size() <= kLongestCompared) known.push_back(terrain.name);
  }
  for (const std::string_view word : {"open", "wall"}) {
    if (legend.resolve(word)) known.push_back(word);
  }
  return text::nearest_name(name, known);
}

std::string warning_of_terrain(const Legend& legend, std::string_view name) {
  std::string warning = "costs names " + text::quote(name) + ", a terrain that the grid lacks";
  if (const auto likely = likely_terrain(legend, name)) {
    warning += "; did you mean " + text::quote(*likely) + "?";
  }
  return warning;
}

void list_unknown(const Legend& legend, std::span<const Terrain> costs,
                  std::vector<std::string_view>& names) {
  constexpr std::size_t kMostNamed = 10;
  for (const Terrain& terrain : costs) {
    if (names.size() == kMostNamed) return;
    if (!legend.resolve(terrain.name) && std::ranges::find(names, terrain.name) == names.end()) {
      names.push_back(terrain.name);
    }
  }
}

}  // namespace

Warnings unknown_terrains(const Legend& legend, std::span<const Terrain> costs,
                          std::span<const ConnectedPair> pairs) {
  std::vector<std::string_view> names;
  list_unknown(legend, costs, names);
  for (const ConnectedPair& pair : pairs) {
    if (pair.costs) list_unknown(legend, *pair.costs, names);
  }
  Warnings warnings;
  for (const std::string_view name : names) warnings.push_back(warning_of_terrain(legend, name));
  return warnings;
}

}  // namespace gridpath::wire
