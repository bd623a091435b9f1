// Links and barriers as users write them, and the patch that they come to.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/grid/grid.hpp"

namespace gridpath {

// Points are addresses.
struct LinkEdit {
  std::string id;
  Point from;
  Point to;
  Weight cost = kUnitWeight;  // In thousandths.
  bool one_way = false;
  std::optional<std::string> terrain;
};

// Applied in this order. A barrier's points are addresses.
struct PassageEdits {
  std::vector<std::string> remove_links;
  std::vector<LinkEdit> links;
  std::vector<Barrier> remove_barriers;
  std::vector<Barrier> barriers;

  std::size_t size() const {
    return remove_links.size() + links.size() + remove_barriers.size() + barriers.size();
  }
};

// Adds what changes to `patch`. A terrain that its legend, or else the grid's, lacks is added at
// cost 1, with a line in `warnings`.
std::optional<EngineError> patch_passages(const Grid& grid, const PassageEdits& edits, Patch& patch,
                                          std::vector<std::string>& warnings);

}  // namespace gridpath
