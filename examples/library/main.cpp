// Finds a path with gridpath::core alone: no server, and no library but the standard one.
#include <gridpath/gridpath.hpp>
#include <iostream>

int main() {
  const auto map = gridpath::Map::from_rows({".#.", ".#.", "..."});
  if (!map) return 1;
  const gridpath::Path path = map->find_path({0, 0}, {2, 0});
  std::cout << "cost " << path.cost << ':';
  for (const gridpath::Cell cell : path.waypoints) std::cout << ' ' << cell.x << ',' << cell.y;
  std::cout << '\n';
}
