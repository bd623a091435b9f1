#include "tests/support/fields.hpp"

#include <algorithm>
#include <map>
#include <ostream>

namespace gridpath {

void PrintTo(Point p, std::ostream* out) { *out << '[' << p.x << ',' << p.y << ']'; }

namespace test {
namespace {

template <class Paint>
void paint_rect(Field& field, Rect rect, Paint paint) {
  for (int y = rect.y; y < std::min(field.height, rect.y + rect.height); ++y) {
    for (int x = rect.x; x < std::min(field.width, rect.x + rect.width); ++x) paint(field[{x, y}]);
  }
}

void fill_rect(Field& field, Rect rect, double cost) {
  paint_rect(field, rect, [cost](double& cell) { cell = cost; });
}

Rect random_rect(Random& random, const Field& field, int longest) {
  const Point at = random.cell(field);
  return {at.x, at.y, random.between(1, longest), random.between(1, longest)};
}

void scatter_rects(Random& random, Field& field, double cost, int percent_covered) {
  const int longest = random.between(2, 16);
  const int count = 1 + field.width * field.height * percent_covered / (25 * longest * longest);
  for (int i = 0; i < count; ++i) fill_rect(field, random_rect(random, field, longest), cost);
}

// Chambers in a lattice of walls. Each opens to the right or downwards, and some to both.
void build_lattice(Random& random, Field& field, int chamber, int door, int percent_both) {
  for (int y = 0; y < field.height; y += chamber + 1) {
    for (int x = 0; x < field.width; x += chamber + 1) {
      fill_rect(field, {x + chamber, y, 1, chamber + 1}, 0);
      fill_rect(field, {x, y + chamber, chamber + 1, 1}, 0);
      const bool both = random.percent(percent_both);
      const bool right = random.percent(50);
      const int offset = random.between(0, chamber - door);
      if (both || right) fill_rect(field, {x + chamber, y + offset, 1, door}, 1);
      if (both || !right) fill_rect(field, {x + offset, y + chamber, door, 1}, 1);
    }
  }
}

void build_walls(Random& random, Field& field, Layout layout) {
  if (layout == Layout::noise) {
    const int density = random.between(0, 42);
    for (double& cell : field.costs) cell = random.percent(density) ? 0 : 1;
  } else if (layout == Layout::blocks) {
    scatter_rects(random, field, 0, random.between(0, 35));
  } else if (layout == Layout::maze) {
    const int corridor = random.between(1, 3);
    build_lattice(random, field, corridor, corridor, 20);
  } else if (layout == Layout::rooms) {
    build_lattice(random, field, random.between(4, 14), random.between(1, 2), 70);
  } else {
    std::ranges::fill(field.costs, 0);
    scatter_rects(random, field, 1, random.between(40, 110));
  }
}

void add_costs(Random& random, Field& field) {
  constexpr std::array<double, 8> kCosts{1, 2, 3, 0.5, 1.25, 9, 0.001, 10'000};
  const int last = random.percent(25) ? 7 : 5;
  const int longest = random.between(1, 12);
  for (int i = 0; i <= field.width * field.height * 2 / (longest * longest); ++i) {
    const double cost = kCosts[random.between(0, last)];
    paint_rect(field, random_rect(random, field, longest),
               [cost](double& cell) { cell = cell == 0 ? 0 : cost; });
  }
}

}  // namespace

Point Random::open_cell(const Field& field) {
  Point p = cell(field);
  while (field.at(p) == 0) p = cell(field);
  return p;
}

Field random_field(Random& random, int width, int height, Layout layout, bool weighted) {
  Field field{width, height, std::vector<double>(static_cast<std::size_t>(width) * height, 1)};
  build_walls(random, field, layout);
  field[random.cell(field)] = 1;
  if (weighted) add_costs(random, field);
  return field;
}

Field random_field(Random& random, int width, int height, bool weighted) {
  const auto layout = static_cast<Layout>(random.between(0, 4));
  return random_field(random, width, height, layout, weighted);
}

void paint_boxes(Field& field, Random& random, std::span<const double> costs, int boxes) {
  const Point spared = random.open_cell(field);
  for (; boxes > 0; --boxes) {
    const int most = random.percent(5) ? 14 : 3;
    const Point low = random.cell(field);
    const Point high = low + Point{random.between(1, most), random.between(1, most)};
    const double cost = costs[random.between(0, static_cast<int>(costs.size()) - 1)];
    for (Point p = low; p.y < std::min(high.y, field.height); ++p.y) {
      for (p.x = low.x; p.x < std::min(high.x, field.width); ++p.x) field[p] = cost;
    }
  }
  if (field[spared] == 0) field[spared] = 1;
}

GridPtr grid_of(const Field& field, Diagonal rule) {
  GridData data{field.width, field.height, rule, Legend(), {}};
  std::map<double, TerrainId> ids{{1, 0}, {0, 1}};
  data.cells.reserve(field.costs.size());
  for (const double cost : field.costs) {
    const auto [id, fresh] = ids.try_emplace(cost);
    if (fresh) id->second = *data.legend.set(terrain_name(cost), weight_of(cost).value_or(kWall));
    data.cells.push_back(id->second);
  }
  return *Grid::create(data);
}

Field field_of(const Grid& grid) {
  Field field{grid.width(), grid.height(), {}};
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) field.costs.push_back(grid.weight({x, y}) / 1000.0);
  }
  return field;
}

std::string draw(const Field& field, const std::vector<Point>& waypoints) {
  std::string text = "\n";
  for (int y = 0; y < field.height; ++y) {
    for (int x = 0; x < field.width; ++x) {
      const double cost = field.at({x, y});
      const char digit = static_cast<char>('0' + std::min(cost, 9.0));
      text += cost == 0 ? '#' : cost == 1 ? '.' : digit;
    }
    text += '\n';
  }
  for (const Point p : waypoints) {
    if (p.x < 0 || p.y < 0 || p.x >= field.width || p.y >= field.height) continue;
    text[1 + p.y * (field.width + 1) + p.x] = field.at(p) == 0 ? '!' : '*';
  }
  return text;
}

}  // namespace test
}  // namespace gridpath
