// Carries step fields over a small edit. Most edits change no distance but those of the cells that
// they open or shut, and that can be told from the cells round them alone.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/query/crowd/waves.hpp"

namespace gridpath::crowds {

class FieldRepair {
 public:
  // Neither grid has links or barriers. Nothing if they differ in many cells.
  static std::optional<FieldRepair> between(const Grid& before, const Grid& after, Diagonal rule);

  // Whether the edit is so far out that a field holds as it is.
  bool spares(const StepField& field) const;

  // The field on the later grid; nothing if any other distance has changed, or may have.
  std::optional<StepField> repaired(const StepField& field, Point goal) const;

 private:
  static constexpr std::size_t kMostChanged = 64;

  // A cell that has changed, or is next to one that has.
  struct Cell {
    Point at;
    bool was_open = false;
    bool is_open = false;
    std::vector<std::size_t> old_steps;  // To others of these cells.
    std::vector<std::size_t> new_steps;
  };

  // Heights are distances from the goal less some base, which is the same in one patch.
  struct Height {
    std::size_t patch = 0;  // 0 if it is unknown.
    int steps = 0;
  };

  FieldRepair(const Grid& before, const Grid& after, Diagonal rule, std::span<const Point> changed);

  std::optional<std::vector<Height>> old_heights(const StepField& field) const;
  void add_opened(std::vector<Height>& heights) const;
  bool is_consistent(std::size_t cell, std::span<const Height> heights) const;

  WorldTopology after_;
  std::vector<Cell> cells_;
};

}  // namespace gridpath::crowds
