// The oracle for worlds. It finds neighbours by drawing: cells are points in the plane, and a step
// is a vector between two. Like reference.hpp, it shares no code with what it checks.
#pragma once

#include <complex>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/reference.hpp"

namespace gridpath::reference {

// Cells are numbered row by row, floor after floor.
struct World {
  struct Link {
    std::string id;
    int from = 0;
    int to = 0;
    double cost = 1;  // With its terrain's; 0 if that shuts it.
    bool one_way = false;
  };

  int width = 1;
  int height = 1;
  int floors = 1;
  Point top_left;
  std::string layout = "square";
  std::string wrap = "none";
  Diagonal rule = Diagonal::never;
  double diagonal_length = 1.4142135623730951;
  std::vector<double> costs;  // 0 is a wall.
  std::vector<Link> links;
  std::set<std::pair<int, int>> barred;  // From a cell to its neighbour.

  int count() const { return width * height * floors; }
  int floor_of(int cell) const { return cell / (width * height); }
  Point column_and_row(int cell) const;
};

struct Size {
  Size(int side) : width(side), height(side) {}
  template <class Other>
  Size(Other other) : width(other.width), height(other.height) {}

  int width;
  int height;
};

// Where the cells of a world lie. A straight step has length 1.
class Drawing {
 public:
  using Vector = std::complex<double>;

  explicit Drawing(const World& world);

  const std::vector<Vector>& edges() const { return edges_; }  // In order, round a cell.
  bool has_corners() const { return edges_.size() == 4; }

  // The cell that lies at this vector from another, round the world if need be; or -1.
  int shifted(int cell, Vector by) const;

  // The vectors from a unit's position to the cells under it.
  std::vector<Vector> footprint(Size size) const;

  // The cells under a unit, but for those off the map.
  std::vector<int> covered(int position, Size size) const;

  // The fewest steps over open ground to each cell, or -1 on another floor or past `most`.
  std::vector<int> steps_from(int cell, int most, bool diagonals = true) const;

  // The straight line the shorter way round, and 1000 for each floor between the two.
  double distance(int a, int b) const;

 private:
  Vector centre(Point p) const;

  const World& world_;
  std::vector<Vector> edges_;
  Vector pitch_{1, 1};
};

// The steps of a unit between its positions.
class Steps {
 public:
  struct Step {
    int to;
    double cost;
    std::string link;
    int direction = -1;  // From 0 to 11, or -1 for a link.
  };

  Steps(const World& world, Size size);

  bool fits(int position) const { return weights_[position] != 0; }
  const std::vector<Step>& from(int position) const { return steps_[position]; }

  // Of the cheapest single step; kUnreachable if there is none.
  double step_cost(int from, int to) const;
  std::vector<double> costs_from(int start) const;

 private:
  std::vector<double> weights_;
  std::vector<std::vector<Step>> steps_;
};

}  // namespace gridpath::reference
