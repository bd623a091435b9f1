#include "proto/wire/patch_writer.hpp"

#include <algorithm>
#include <span>

#include "core/grid/wording.hpp"
#include "proto/wire/world_writer.hpp"

namespace gridpath::wire {
namespace {

// The edit has been made, so its addresses are on the grid and its terrains in the legend.
class PatchWriter {
 public:
  explicit PatchWriter(const Grid& after) : grid_(after), lattice_(after.lattice()) {}

  std::string write(const Legend& before, const EditList& list, const Patch& patch,
                    std::optional<std::chrono::milliseconds> ttl) && {
    out_.begin_object();
    if (patch.legend) write_new_costs(before);
    out_.key("edits").begin_array();
    const auto restores = [](const Edit& edit) { return edit.to == "original"; };
    if (std::ranges::any_of(list.edits, restores)) {
      write_changed_cells(patch.runs);
    } else {
      for (const Edit& edit : list.edits) write_edit(edit);
    }
    out_.end_array();
    write_link_changes(patch.links);
    write_barrier_list("remove_barriers", list.passages.remove_barriers);
    write_barrier_list("barriers", list.passages.barriers);
    if (ttl) out_.key("ttl_s").number(std::chrono::duration<double>(*ttl).count());
    return std::string(out_.end_object().view());
  }

 private:
  Point cell_at(Point address) const { return lattice_.cell_at(address).value_or(Point{}); }

  void write_new_costs(const Legend& before) {
    const std::vector<Terrain>& terrains = grid_.legend().terrains();
    out_.key("legend").begin_object();
    for (std::size_t id = 0; id < terrains.size(); ++id) {
      if (id >= before.size() || terrains[id] != before.terrains()[id]) {
        write_terrain(out_, terrains[id]);
      }
    }
    out_.end_object();
  }

  void write_edit(const Edit& edit) {
    const Point at = cell_at({edit.area.x, edit.area.y});
    if (!edit.rows.empty()) return write_stamp(at, edit.rows);
    write_fill({at.x, at.y, edit.area.width, edit.area.height},
               grid_.legend().resolve(edit.to).value_or(0));
  }

  void write_fill(Rect area, TerrainId terrain) {
    out_.begin_object();
    if (area.area() == 1) {
      out_.key("at").cell(lattice_, {area.x, area.y});
    } else {
      out_.key("rect").rect(lattice_, area);
    }
    out_.key("to").string(grid_.legend()[terrain].name).end_object();
  }

  void write_stamp(Point at, std::span<const std::string> rows) {
    out_.begin_object().key("at").cell(lattice_, at).key("rows").begin_array();
    for (const std::string& row : rows) out_.string(row);
    out_.end_array().end_object();
  }

  // A row at a time: each run by itself, or one stamp across them all where that is shorter.
  void write_changed_cells(std::span<const CellRun> runs) {
    constexpr std::ptrdiff_t kBytesOfARun = 32;
    while (!runs.empty()) {
      const Point first = runs.front().at;
      const auto end = std::ranges::find_if(runs, [&](auto& run) { return run.at.y != first.y; });
      const std::span<const CellRun> row(runs.begin(), end);
      runs = runs.subspan(row.size());
      const std::int32_t width = row.back().at.x + row.back().length - first.x;
      if (width < kBytesOfARun * (std::ssize(row) - 1) && stamp_row(first, width)) continue;
      for (const CellRun& run : row) write_fill({run.at.x, run.at.y, run.length, 1}, run.terrain);
    }
  }

  // False, with nothing written, if some terrain's name is more than one character.
  bool stamp_row(Point first, std::int32_t width) {
    std::string symbols;
    for (const TerrainId id : grid_.terrain_row(first.y).subspan(first.x, width)) {
      std::string_view name = grid_.legend()[id].name;
      symbols += take_symbol(name);
      if (!name.empty()) return false;
    }
    write_stamp(first, {&symbols, 1});
    return true;
  }

  // The removals come first.
  void write_link_changes(std::span<const LinkChange> changes) {
    const auto added = std::ranges::find_if(changes, [](auto& each) { return !!each.link; });
    if (added != changes.begin()) {
      out_.key("remove_links").begin_array();
      for (auto change = changes.begin(); change != added; ++change) out_.string(change->id);
      out_.end_array();
    }
    if (added == changes.end()) return;
    out_.key("links").begin_array();
    for (auto change = added; change != changes.end(); ++change) {
      write_link(out_, grid_, *change->link);
    }
    out_.end_array();
  }

  void write_barrier_list(std::string_view name, std::span<const Barrier> barriers) {
    if (barriers.empty()) return;
    out_.key(name).begin_array();
    for (const Barrier& barrier : barriers) {
      write_barrier(out_, lattice_, {cell_at(barrier.from), cell_at(barrier.to), barrier.one_way});
    }
    out_.end_array();
  }

  const Grid& grid_;
  const Lattice& lattice_;
  JsonWriter out_;
};

}  // namespace

std::string patch_body(const Grid& before, const EditList& list, const Edited& edited,
                       std::optional<std::chrono::milliseconds> ttl) {
  return PatchWriter(*edited.grid).write(before.legend(), list, edited.patch, ttl);
}

}  // namespace gridpath::wire
