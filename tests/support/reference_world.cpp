#include "tests/support/reference_world.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>

namespace gridpath::reference {
namespace {

using Vector = Drawing::Vector;

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }
bool is_same_place(Vector a, Vector b) { return std::norm(a - b) < 1e-6; }

// A unit on a drawing. Where it asks about a place, `shift` is from a position to that place.
class Unit {
 public:
  Unit(const World& world, Size size) : world_(world), drawing_(world), size_(size) {}

  const Drawing& drawing() const { return drawing_; }

  // The dearest cell under it, or 0.
  double weight_at(int position, Vector shift = {}) const {
    const bool too_large =
        world_.layout == "square"
            ? size_.width > world_.width || size_.height > world_.height
            : (size_.width + size_.height) / 2 > std::min(world_.width, world_.height);
    if (too_large) return 0;
    double dearest = 0;
    for (const Vector part : parts_) {
      const int cell = drawing_.shifted(position, shift + part);
      if (cell < 0 || world_.costs[cell] == 0) return 0;
      dearest = std::max(dearest, world_.costs[cell]);
      for (const Vector other : parts_) {
        const bool touch = std::abs(std::norm(other - part) - 1) < 1e-6;
        if (touch && world_.barred.contains({cell, drawing_.shifted(cell, other - part)})) return 0;
      }
    }
    return dearest;
  }

  bool meets_barrier(int position, Vector shift, Vector step) const {
    return std::ranges::any_of(parts_, [&](Vector part) {
      return world_.barred.contains({drawing_.shifted(position, shift + part),
                                     drawing_.shifted(position, shift + part + step)});
    });
  }

  bool may_cut_corner(int position, Vector a, Vector b) const {
    int sides = 0;
    for (const auto& [first, second] : {std::pair{a, b}, {b, a}}) {
      const bool open = world_.rule == Diagonal::always || weight_at(position, first) != 0;
      sides +=
          open && !meets_barrier(position, {}, first) && !meets_barrier(position, first, second);
    }
    return world_.rule != Diagonal::never && sides >= (world_.rule == Diagonal::no_corners ? 2 : 1);
  }

 private:
  const World& world_;
  Drawing drawing_;
  Size size_;
  std::vector<Vector> parts_ = drawing_.footprint(size_);
};

}  // namespace

Point World::column_and_row(int cell) const {
  return {top_left.x + cell % width, top_left.y + cell / width % height};
}

Drawing::Drawing(const World& world) : world_(world) {
  const bool rows = world.layout.ends_with("-r");
  const int sides = has(world.layout, "hex") ? 6 : 4;
  double turned = 0;
  if (sides == 6) {
    pitch_ = rows ? Vector{1, std::sqrt(0.75)} : Vector{std::sqrt(0.75), 1};
    turned = rows ? 0 : 0.5;
  } else if (world.layout != "square") {
    pitch_ = Vector{rows ? 2.0 : 1.0, rows ? 1.0 : 2.0} * std::sqrt(0.5);
    turned = 0.5;
  }
  for (int side = 0; side < sides; ++side) {
    edges_.push_back(std::polar(1.0, 2 * std::numbers::pi * (side + turned) / sides));
  }
}

Vector Drawing::centre(Point p) const {
  const auto push = [&](const char* ending, int line) {
    return world_.layout.ends_with(ending) && (line % 2 != 0) == has(world_.layout, "odd") ? 0.5
                                                                                           : 0;
  };
  return {(p.x + push("-r", p.y)) * pitch_.real(), (p.y + push("-q", p.x)) * pitch_.imag()};
}

int Drawing::shifted(int cell, Vector by) const {
  const Vector place = centre(world_.column_and_row(cell)) + by;
  const Point near{static_cast<int>(std::floor(place.real() / pitch_.real() + 0.25)),
                   static_cast<int>(std::floor(place.imag() / pitch_.imag() + 0.25))};
  if (!is_same_place(centre(near), place)) return -1;
  auto [x, y] = near - world_.top_left;
  if (world_.wrap.starts_with('x')) x = (x % world_.width + world_.width) % world_.width;
  if (world_.wrap.ends_with('y')) y = (y % world_.height + world_.height) % world_.height;
  if (x < 0 || y < 0 || x >= world_.width || y >= world_.height) return -1;
  return (world_.floor_of(cell) * world_.height + y) * world_.width + x;
}

std::vector<Vector> Drawing::footprint(Size size) const {
  std::vector<Vector> parts{{}};
  for (int ring = 1; ring < std::max(size.width, size.height); ++ring) {
    const Vector across = ring < size.width ? edges_[0] : 0;
    const Vector down = ring < size.height ? edges_[1] : 0;
    const std::vector<Vector> growth =
        has_corners() ? std::vector{across, down, across + down} : edges_;
    for (const Vector part : std::vector(parts)) {
      for (const Vector step : growth) {
        const auto is_it = [&](Vector known) { return is_same_place(known, part + step); };
        if (std::ranges::none_of(parts, is_it)) parts.push_back(part + step);
      }
    }
  }
  return parts;
}

std::vector<int> Drawing::covered(int position, Size size) const {
  std::vector<int> cells;
  for (const Vector part : footprint(size)) cells.push_back(shifted(position, part));
  std::erase(cells, -1);
  return cells;
}

// It walks the whole plane, since a way round a ragged edge may leave the map.
std::vector<int> Drawing::steps_from(int cell, int most, bool diagonals) const {
  std::vector<int> steps(world_.count(), -1);
  std::vector<Vector> moves = edges_;
  for (std::size_t i = 0; diagonals && has_corners() && i < 4; ++i)
    moves.push_back(edges_[i] + edges_[(i + 1) % 4]);
  std::set<std::pair<long, long>> seen{{0, 0}};
  std::vector<Vector> ring{{}};
  for (int count = 0, left = world_.width * world_.height; left > 0 && count <= most; ++count) {
    for (const Vector at : std::exchange(ring, {})) {
      if (const int found = shifted(cell, at); found >= 0 && steps[found] < 0) {
        steps[found] = count;
        --left;
      }
      for (const Vector move : moves) {
        const Vector next = at + move;
        const std::pair key{std::lround(2 * next.real() / pitch_.real()),
                            std::lround(2 * next.imag() / pitch_.imag())};
        if (seen.insert(key).second) ring.push_back(next);
      }
    }
  }
  return steps;
}

double Drawing::distance(int a, int b) const {
  const Vector delta = centre(world_.column_and_row(a)) - centre(world_.column_and_row(b));
  double dx = std::abs(delta.real());
  double dy = std::abs(delta.imag());
  if (world_.wrap.starts_with('x')) dx = std::min(dx, world_.width * pitch_.real() - dx);
  if (world_.wrap.ends_with('y')) dy = std::min(dy, world_.height * pitch_.imag() - dy);
  return std::hypot(dx, dy) + 1000 * std::abs(world_.floor_of(a) - world_.floor_of(b));
}

Steps::Steps(const World& world, Size size) : steps_(world.count()) {
  const Unit unit(world, size);
  for (int cell = 0; cell < world.count(); ++cell) weights_.push_back(unit.weight_at(cell));
  const std::vector<Vector>& edges = unit.drawing().edges();
  for (int cell = 0; cell < world.count(); ++cell) {
    const auto add = [&](Vector step, double length, std::size_t direction) {
      const int to = unit.drawing().shifted(cell, step);
      if (to >= 0 && to != cell && fits(to))
        steps_[cell].push_back({to, length * weights_[to], "", static_cast<int>(direction)});
    };
    for (std::size_t i = 0; i < edges.size() && fits(cell); ++i) {
      const Vector next = edges[(i + 1) % edges.size()];
      if (!unit.meets_barrier(cell, {}, edges[i])) add(edges[i], 1, 2 * i);
      if (unit.drawing().has_corners() && unit.may_cut_corner(cell, edges[i], next)) {
        add(edges[i] + next, world.diagonal_length, 2 * i + 1);
      }
    }
  }
  for (const World::Link& link : world.links) {
    if (link.cost == 0 || !fits(link.from) || !fits(link.to)) continue;
    steps_[link.from].push_back({link.to, link.cost, link.id});
    if (!link.one_way) steps_[link.to].push_back({link.from, link.cost, link.id});
  }
}

double Steps::step_cost(int from, int to) const {
  double least = kUnreachable;
  for (const Step& step : steps_[from]) {
    if (step.to == to) least = std::min(least, step.cost);
  }
  return least;
}

std::vector<double> Steps::costs_from(int start) const {
  std::vector<double> costs(steps_.size(), kUnreachable);
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  if (fits(start)) queue.emplace(0, start);
  while (!queue.empty()) {
    const auto [cost, cell] = queue.top();
    queue.pop();
    if (costs[cell] != kUnreachable) continue;
    costs[cell] = cost;
    for (const Step& step : steps_[cell]) queue.emplace(cost + step.cost, step.to);
  }
  return costs;
}

}  // namespace gridpath::reference
