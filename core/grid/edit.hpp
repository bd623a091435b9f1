// Turns edits as users write them into the next snapshot.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/grid/deadline.hpp"
#include "core/grid/edit_passages.hpp"
#include "core/grid/grid.hpp"

namespace gridpath {

// Fills `area` with `to`, or, if there are `rows`, stamps them at the area's top left.
//
// `to` is a terrain, "open", "wall", "original" or a number. A number means what it would in an
// upload: the terrain of that name, or if there is none a new one with that cost, 0 being a wall.
// In `rows`, each UTF-8 character is a terrain.
struct Edit {
  Rect area;  // From an address.
  std::string to;
  std::vector<std::string> rows;
  bool is_rect = false;  // Whether an error in `area` points at "rect" rather than "at".
};

struct EditList {
  std::vector<Terrain> legend;  // Merged first, so that the edits can use it.
  std::vector<Edit> edits;
  PassageEdits passages;
};

struct Edited {
  GridPtr grid;
  Patch patch;                // Holds only what changed; makes `grid` from the old snapshot.
  std::uint64_t changed = 0;  // Cells whose terrain differs from before.
  std::vector<std::string> warnings;
};

// Applies all of the edits, in order, or none; `original` is the grid as it was uploaded or forked.
// Edits that write fewer than some 250,000 cells never look at the deadline.
Expected<Edited> apply_edits(const Grid& grid, const Grid& original, const EditList& list,
                             const Deadline& deadline = {});

// At most how many cells the edits write, and how many are in the rows that they must copy.
struct EditSize {
  std::int64_t written = 0;
  std::int64_t copied = 0;
};
EditSize size_of(const Grid& grid, const EditList& list);

}  // namespace gridpath
