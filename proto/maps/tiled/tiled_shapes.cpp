// Draws the shapes of a Tiled object layer onto cells. Any overlap makes a wall, so that a thin
// fence blocks; a shape that only touches a cell's edge does not.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "proto/maps/tiled/tiled_map.hpp"
#include "proto/text/text.hpp"

namespace gridpath::maps {
namespace {

using ObjectShape = TiledObject::Shape;

// In cells. Tiled rounds coordinates, so an edge that was snapped to the grid may be just off it.
constexpr double kTouching = 1e-3;
constexpr double kFarAway = 1e9;

std::vector<Vec2> ellipse_outline(Vec2 size) {
  constexpr int kCorners = 256;
  std::vector<Vec2> outline;
  for (int i = 0; i < kCorners; ++i) {
    const double angle = 2 * std::numbers::pi * i / kCorners;
    outline.push_back({size.x / 2 * (1 + std::cos(angle)), size.y / 2 * (1 + std::sin(angle))});
  }
  return outline;
}

// The point of a tile's picture that is at the object's position, from 0,0 at its top left to 1,1.
Vec2 anchor_of(const TiledObject& object, const TiledMap& map) {
  const auto after = map.alignments.upper_bound(object.tile);
  std::string_view name;
  if (after != map.alignments.begin()) name = std::prev(after)->second;
  if (name.empty() || name == "unspecified") {
    name = map.orientation == "isometric" ? "bottom" : "bottomleft";
  }
  const auto along = [](bool start, bool end) { return start ? 0 : end ? 1 : 0.5; };
  return {along(name.ends_with("left"), name.ends_with("right")),
          along(name.starts_with("top"), name.starts_with("bottom"))};
}

// Relative to the object's position, before rotation.
std::vector<Vec2> local_outline(const TiledObject& object, const TiledMap& map) {
  if (object.shape == ObjectShape::polygon || object.shape == ObjectShape::polyline)
    return object.points;
  Vec2 size = object.size;
  if (object.shape == ObjectShape::ellipse) return ellipse_outline(size);
  Vec2 corner;
  if (object.shape == ObjectShape::tile) {
    if (size.x == 0 || size.y == 0) size = map.tile_size;
    const Vec2 anchor = anchor_of(object, map);
    corner = {-anchor.x * size.x, -anchor.y * size.y};
    if (map.orientation == "isometric") {
      // The picture is upright on the screen, and stands on one cell at the middle of its foot.
      const double across = (corner.x + size.x / 2) * map.tile_size.y / map.tile_size.x;
      const double down = corner.y + size.y;
      size = {map.tile_size.y, map.tile_size.y};
      corner = {down + across - size.x, down - across - size.y};
    }
  }
  return {corner,
          {corner.x + size.x, corner.y},
          {corner.x + size.x, corner.y + size.y},
          {corner.x, corner.y + size.y}};
}

// Objects are stored along the map's axes, but rotated and offset on the screen.
class Projection {
 public:
  explicit Projection(const TiledMap& map)
      : tile_(map.tile_size), isometric_(map.orientation == "isometric") {}

  Vec2 to_screen(Vec2 p) const {
    if (!isometric_) return p;
    return {(p.x - p.y) / tile_.y * tile_.x / 2, (p.x + p.y) / 2};
  }

  Vec2 to_cells(Vec2 screen) const {
    const Vec2 p{screen.x / tile_.x, screen.y / tile_.y};
    return isometric_ ? Vec2{p.y + p.x, p.y - p.x} : p;
  }

 private:
  Vec2 tile_;
  bool isometric_;
};

std::vector<Vec2> outline_in_cells(const TiledObject& object, const TiledMap& map, Vec2 offset,
                                   Point origin) {
  const Projection projection(map);
  const Vec2 pivot = projection.to_screen(object.at);
  const double angle = object.rotation * std::numbers::pi / 180;
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  std::vector<Vec2> outline = local_outline(object, map);
  for (Vec2& point : outline) {
    const Vec2 arm = projection.to_screen(point);
    const Vec2 cell = projection.to_cells({offset.x + pivot.x + arm.x * cos - arm.y * sin,
                                           offset.y + pivot.y + arm.x * sin + arm.y * cos});
    point = {cell.x - origin.x, cell.y - origin.y};
  }
  return outline;
}

bool encloses_area(const std::vector<Vec2>& outline) {
  // Unsigned, so that the halves of a bow tie do not cancel.
  double area = 0;
  for (std::size_t i = 2; i < outline.size(); ++i) {
    const Vec2 a{outline[i - 1].x - outline[0].x, outline[i - 1].y - outline[0].y};
    const Vec2 b{outline[i].x - outline[0].x, outline[i].y - outline[0].y};
    area += std::abs(a.x * b.y - a.y * b.x);
  }
  return area > 4 * kTouching;
}

class ShapePainter {
 public:
  ShapePainter(SymbolGrid& grid, TerrainId wall, std::int64_t& work)
      : grid_(grid), wall_(wall), work_(work) {}

  // A line has no inside, so along a grid line it takes the cells below or to the right.
  void draw_line(Vec2 a, Vec2 b) {
    const bool level = std::abs(a.y - b.y) < kTouching;
    const bool upright = std::abs(a.x - b.x) < kTouching;
    const Vec2 nudge{upright ? 3 * kTouching : 0, level ? 3 * kTouching : 0};
    draw_edge({a.x + nudge.x, a.y + nudge.y}, {b.x + nudge.x, b.y + nudge.y});
  }

  // A cell overlaps a polygon if an edge passes through it or its centre is inside.
  void draw_polygon(const std::vector<Vec2>& outline) {
    std::vector<std::pair<std::int32_t, double>> crossings;  // With the middle of each row.
    for (std::size_t i = 0; i < outline.size() && work_ > 0; ++i) {
      const Vec2 a = outline[i];
      const Vec2 b = outline[(i + 1) % outline.size()];
      draw_edge(a, b);
      const std::int32_t end = row_from(std::ceil(std::max(a.y, b.y) - 0.5));
      for (std::int32_t y = row_from(std::ceil(std::min(a.y, b.y) - 0.5)); y < end; ++y) {
        crossings.emplace_back(y, x_at(a, b, y + 0.5));
        work_ -= kRowWork;
      }
    }
    std::sort(crossings.begin(), crossings.end());
    for (std::size_t i = 0; i + 1 < crossings.size() && work_ > 0; i += 2) {
      fill(crossings[i].first, std::ceil(crossings[i].second - 0.5),
           std::ceil(crossings[i + 1].second - 0.5));
    }
  }

 private:
  static constexpr std::int64_t kRowWork = 64;

  static double x_at(Vec2 a, Vec2 b, double y) {
    return a.x + (b.x - a.x) * std::clamp((y - a.y) / (b.y - a.y), 0.0, 1.0);
  }

  std::int32_t row_from(double y) const {
    return static_cast<std::int32_t>(std::clamp<double>(y, 0, grid_.height));
  }

  void draw_edge(Vec2 a, Vec2 b) {
    const std::int32_t end = row_from(std::ceil(std::max(a.y, b.y) - kTouching));
    for (std::int32_t y = row_from(std::floor(std::min(a.y, b.y) + kTouching)); y < end; ++y) {
      const double from = a.y == b.y ? a.x : x_at(a, b, y);
      const double to = a.y == b.y ? b.x : x_at(a, b, y + 1);
      fill(y, std::floor(std::min(from, to) + kTouching),
           std::ceil(std::max(from, to) - kTouching));
    }
  }

  void fill(std::int32_t y, double from, double to) {
    const auto first = static_cast<std::int32_t>(std::clamp<double>(from, 0, grid_.width));
    const auto end = static_cast<std::int32_t>(std::clamp<double>(to, first, grid_.width));
    std::fill(grid_.row(y) + first, grid_.row(y) + end, wall_);
    work_ -= kRowWork + end - first;
  }

  SymbolGrid& grid_;
  TerrainId wall_;
  std::int64_t& work_;
};

}  // namespace

std::optional<Error> draw_objects(const TiledMap& map, const TiledLayer& layer, Point origin,
                                  TerrainId wall, SymbolGrid& grid, std::int64_t& work) {
  const auto fail = [&](Code code, const std::string& why) {
    return Error{code, "layer " + text::quote(layer.name) + ": " + why};
  };
  if (!(map.tile_size.x > 0 && map.tile_size.y > 0)) {
    return fail(Code::bad_map, "its shapes need the map's tilewidth and tileheight");
  }
  ShapePainter painter(grid, wall, work);
  for (const TiledObject& object : layer.objects) {
    if (object.shape == ObjectShape::text) continue;
    if (object.shape == ObjectShape::templated) {
      return fail(Code::bad_map,
                  "an object's shape is in a template, which is not in the upload; export the map "
                  "with \"Detach templates\"");
    }
    const std::vector<Vec2> outline = outline_in_cells(object, map, layer.offset, origin);
    const auto near = [](Vec2 p) { return std::abs(p.x) < kFarAway && std::abs(p.y) < kFarAway; };
    if (!std::all_of(outline.begin(), outline.end(), near)) {
      return fail(Code::bad_map, "an object has a coordinate that is out of range");
    }
    if (object.shape != ObjectShape::polyline && encloses_area(outline)) {
      painter.draw_polygon(outline);
    } else {
      for (std::size_t i = outline.size() > 1 ? 1 : 0; i < outline.size() && work > 0; ++i) {
        painter.draw_line(outline[i > 0 ? i - 1 : 0], outline[i]);
      }
    }
    if (work <= 0) return fail(Code::too_large, "its shapes cover the map too many times over");
  }
  return std::nullopt;
}

}  // namespace gridpath::maps
