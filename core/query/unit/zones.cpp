#include "core/query/unit/zones.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "core/query/query_cache.hpp"
#include "core/query/radius.hpp"
#include "core/search/cell_table.hpp"
#include "core/search/scratch.hpp"

namespace gridpath {
namespace {

template <class Visit>
void for_each_cell(const Lattice& lattice, const Circle& circle, Visit visit) {
  const Radius radius(lattice, Metric::circle, circle.radius);
  const Centre middle = lattice.centre(circle.center);
  lattice.for_each_on(bounds_of(lattice, circle), middle.floor, [&](Point cell) {
    if (radius.holds(lattice.gap(lattice.centre(cell), middle))) visit(cell);
  });
}

template <class Visit>
void for_each_cell(const Lattice& /*lattice*/, Rect rect, Visit visit) {
  for_each_in(rect, visit);
}

template <class Visit>
void for_each_cell(const Lattice& /*lattice*/, std::vector<Point> cells, Visit visit) {
  std::ranges::sort(cells, reads_before);
  std::for_each(cells.begin(), std::unique(cells.begin(), cells.end()), visit);
}

class ZonePainter {
 public:
  explicit ZonePainter(const Grid& grid)
      : grid_(grid), legend_(std::make_shared<Legend>(grid.legend())), patch_{.legend = legend_} {}

  void add(Point cell, Weight extra) {
    if (extra == 0 || error_ || !grid_.open(cell)) return;
    const Weight weight = grid_.weight(cell) + extra;
    if (weight != weight_) choose_terrain(cell, weight);
    CellRun* const last = patch_.runs.empty() ? nullptr : &patch_.runs.back();
    if (last != nullptr && last->terrain == terrain_ && last->at + Point{last->length, 0} == cell) {
      ++last->length;
    } else {
      patch_.runs.push_back({cell, 1, terrain_});
    }
  }

  Expected<Patch> patch() && {
    if (error_) return error_->within({"zones"});
    return std::move(patch_);
  }

 private:
  void choose_terrain(Point cell, Weight weight) {
    if (weight > kMaxWeight) {
      error_ = {ErrorKind::invalid_argument,
                "zones would make " + describe_address(grid_.lattice().address_of(cell)) +
                    " cost more than 10000; add less, or use avoid"};
      return;
    }
    const auto [known, is_new] = terrains_.try_emplace(weight);
    if (is_new) {
      const auto id = legend_->set(Legend::hidden_name('z', weight), weight);
      id ? void(known->second = *id) : void(error_ = id.error());
    }
    weight_ = weight;
    terrain_ = known->second;
  }

  const Grid& grid_;
  std::shared_ptr<Legend> legend_;
  Patch patch_;
  std::map<Weight, TerrainId> terrains_;
  Weight weight_ = kWall;  // Of the last cell.
  TerrainId terrain_ = 0;
  std::optional<EngineError> error_;
};

}  // namespace

Rect bounds_of(const Lattice& lattice, const Circle& circle) {
  return lattice.unwrapped_around({circle.center.x, circle.center.y, 1, 1},
                                  Radius(lattice, Metric::circle, circle.radius).steps());
}

std::int64_t cells_in(const Lattice& lattice, std::span<const Zone> zones) {
  std::size_t cells = 0;
  for (const Zone& zone : zones) {
    if (const auto* circle = std::get_if<Circle>(&zone.area)) {
      cells += bounds_of(lattice, *circle).area();
    } else if (const auto* rect = std::get_if<Rect>(&zone.area)) {
      cells += rect->area();
    } else {
      cells += std::get<std::vector<Point>>(zone.area).size();
    }
  }
  return static_cast<std::int64_t>(cells);
}

std::string key_of(std::span<const Zone> zones) {
  std::string key;
  append_key(key, zones.size());
  for (const Zone& zone : zones) {
    append_key(key, zone.add, static_cast<char>(zone.area.index()));
    if (const auto* circle = std::get_if<Circle>(&zone.area)) {
      append_key(key, circle->center, std::bit_cast<std::uint64_t>(circle->radius));
    } else if (const auto* rect = std::get_if<Rect>(&zone.area)) {
      append_key(key, *rect);
    } else {
      const auto& cells = std::get<std::vector<Point>>(zone.area);
      append_key(key, cells.size());
      for (const Point cell : cells) append_key(key, cell);
    }
  }
  return key;
}

Expected<Patch> zone_patch(const Grid& grid, std::span<const Zone> zones) {
  const Scratch<CellTable<Weight>> scratch;
  CellTable<Weight>& extras = *scratch;
  extras.reset(grid, 0);
  for (const Zone& zone : zones) {
    const auto add = [&](Point cell) {
      Weight& extra = extras[cell];
      extra = std::min(extra + zone.add, kMaxWeight);
    };
    std::visit([&](const auto& area) { for_each_cell(grid.lattice(), area, add); }, zone.area);
  }
  ZonePainter painter(grid);
  extras.for_each_stretch(grid.bounds(), [&](Point cell, std::span<const Weight> stretch) {
    for (const Weight extra : stretch) {
      painter.add(cell, extra);
      ++cell.x;
    }
  });
  return std::move(painter).patch();
}

}  // namespace gridpath
