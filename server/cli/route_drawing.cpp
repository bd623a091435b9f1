// Crops and shrinks a floor to fit a terminal, and sets its cells where they lie.
#include "server/cli/route_drawing.hpp"

#include <algorithm>
#include <map>
#include <ostream>

#include "proto/maps/write/route_cells.hpp"
#include "proto/text/text.hpp"

namespace gridpath::cli {
namespace {

constexpr Point kLargestDrawing{120, 80};

// The characters that a cell takes, where pushed lines are drawn half a cell along.
Point cell_pitch(const Lattice& lattice) {
  return {lattice.is_square() ? 1 : 2, lattice.pushes_columns() ? 2 : 1};
}

bool fits(Rect area, Point pitch) {
  return area.width * pitch.x <= kLargestDrawing.x && area.height * pitch.y <= kLargestDrawing.y;
}

// As --start takes it.
std::string point_text(const Lattice& lattice, Point cell) {
  const Point address = lattice.address_of(cell);
  return std::to_string(address.x) + ',' + std::to_string(without_floor(address).y) +
         (lattice.geometry().floors > 0 ? ',' + std::to_string(floor_of_address(address)) : "");
}

char ground_symbol(Weight weight) {
  if (weight == kWall) return '#';
  if (weight == kUnitWeight) return '.';
  const bool digit = weight % kUnitWeight == 0 && weight < 10 * kUnitWeight;
  return digit ? static_cast<char>('0' + weight / kUnitWeight) : '~';
}

void print_drawn_row(const std::string& row, bool colour, std::ostream& out) {
  for (const char symbol : row) {
    if (colour && (symbol == '*' || symbol == 'S' || symbol == 'G')) {
      out << (symbol == '*' ? "\x1b[1;31m" : "\x1b[1;32m") << symbol << "\x1b[0m";
    } else {
      out << symbol;
    }
  }
  out << '\n';
}

// Part of one floor. If it is shrunk, it is drawn as squares.
class FloorDrawing {
 public:
  FloorDrawing(const Grid& grid, Rect area)
      : lattice_(grid.lattice()),
        area_(area),
        shrink_(1 + std::max((area.width - 1) / kLargestDrawing.x,
                             (area.height - 1) / kLargestDrawing.y)),
        is_pushed_(!lattice_.is_square() && fits(area, cell_pitch(lattice_))) {
    for (std::int32_t y = area.y; y < area.y + area.height; y += shrink_) {
      for (std::int32_t x = area.x; x < area.x + area.width; x += shrink_) {
        mark({x, y}, ground_symbol(grid.weight({x, y})));
      }
    }
  }

  void mark(Point cell, char symbol) {
    if (!area_.contains(cell)) return;
    Point at{(cell.x - area_.x) / shrink_, (cell.y - area_.y) / shrink_};
    if (is_pushed_) {
      const Point pitch = cell_pitch(lattice_);
      const Point push = lattice_.pushes_rows() ? Point{1, 0} : Point{0, 1};
      at = Point{at.x * pitch.x, at.y * pitch.y} + push * lattice_.parity(cell);
    }
    if (at.y >= std::ssize(rows_)) rows_.resize(at.y + 1);
    if (at.x >= std::ssize(rows_[at.y])) rows_[at.y].resize(at.x + 1, ' ');
    rows_[at.y][at.x] = symbol;
  }

  void mark_all(Rect cells, char symbol) {
    const Rect shown = cells.overlap(area_);
    for (Point p{shown.x, shown.y}; p.y < shown.y + shown.height; ++p.y) {
      for (p.x = shown.x; p.x < shown.x + shown.width; ++p.x) mark(p, symbol);
    }
  }

  void mark(const maps::RouteCells& route) {
    for (Point p{area_.x, area_.y}; p.y < area_.y + area_.height; ++p.y) {
      for (p.x = area_.x; p.x < area_.x + area_.width; ++p.x) {
        if (route.contains(p)) mark(p, '*');
      }
    }
  }

  void print(bool colour, std::ostream& out) const {
    const Point first{area_.x, area_.y};
    const std::int32_t floor = lattice_.floor_of(first);
    if (lattice_.geometry().floors > 0) out << "floor " << floor << '\n';
    for (const std::string& row : rows_) print_drawn_row(row, colour, out);
    const bool flattened = !lattice_.is_square() && !is_pushed_;
    const bool from_zero = lattice_.geometry().top_left == Point{};
    if (shrink_ == 1 && area_ == lattice_.floor_bounds(floor) && from_zero && !flattened) return;
    out << "showing " << point_text(lattice_, first) << " to "
        << point_text(lattice_, first + Point{area_.width - 1, area_.height - 1});
    if (shrink_ > 1) out << ", " << shrink_ << 'x' << shrink_ << " cells to a character";
    out << (flattened ? ", without the stagger\n" : "\n");
  }

 private:
  const Lattice& lattice_;
  Rect area_;
  std::int32_t shrink_;
  bool is_pushed_;
  std::vector<std::string> rows_;
};

// For each floor that has some of `cells`: all of it if that fits, and otherwise their
// surroundings.
std::map<std::int32_t, Rect> areas_to_draw(const Lattice& lattice,
                                           const std::vector<Point>& cells) {
  constexpr std::int32_t kMargin = 6;
  std::map<std::int32_t, Rect> areas;
  for (const Point p : cells) {
    const Rect cell{p.x, p.y, 1, 1};
    Rect& area = areas.try_emplace(lattice.floor_of(p), cell).first->second;
    area = area.joined(cell);
  }
  for (auto& [floor, area] : areas) {
    const Rect whole = lattice.floor_bounds(floor);
    area = fits(whole, cell_pitch(lattice)) ? whole : area.widened(kMargin).overlap(whole);
  }
  return areas;
}

void print_jumps(const Lattice& lattice, const PathAnswer& answer, std::ostream& out) {
  for (const RouteJump& jump : answer.jumps) {
    if (jump.at + 1 >= answer.waypoints.size()) continue;
    out << (jump.link.empty() ? "across the seam" : "by the link " + text::quote(jump.link))
        << " from " << point_text(lattice, answer.waypoints[jump.at]) << " to "
        << point_text(lattice, answer.waypoints[jump.at + 1]) << '\n';
  }
}

}  // namespace

void draw_route(const Grid& grid, const PathQuery& query, const PathAnswer& answer, bool colour,
                std::ostream& out) {
  const std::optional<maps::RouteCells> route = maps::RouteCells::of(answer, grid.lattice());
  std::vector<Point> goals = query.goals;
  if (query.goal) goals.push_back(*query.goal);
  if (query.target) goals.push_back({query.target->rect.x, query.target->rect.y});
  std::vector<Point> shown = answer.waypoints;
  shown.insert(shown.end(), goals.begin(), goals.end());
  shown.push_back(query.start);

  for (const auto& [floor, area] : areas_to_draw(grid.lattice(), shown)) {
    FloorDrawing drawing(grid, area);
    if (route) drawing.mark(*route);
    for (const Point p : goals) drawing.mark(p, 'G');
    if (query.target) drawing.mark_all(query.target->rect, 'G');
    drawing.mark(query.start, 'S');
    drawing.print(colour, out);
  }
  if (grid.barriers() != nullptr) out << "barriers are not drawn\n";
  print_jumps(grid.lattice(), answer, out);
}

}  // namespace gridpath::cli
