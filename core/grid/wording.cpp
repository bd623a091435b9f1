#include "core/grid/wording.hpp"

namespace gridpath {

std::string_view take_symbol(std::string_view& text) {
  std::size_t length = 1;
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  const std::string_view symbol = text.substr(0, length);
  text.remove_prefix(length);
  return symbol;
}

std::string quote_name(std::string_view name) {
  std::string quoted = "\"";
  while (!name.empty() && quoted.size() < 40) quoted += take_symbol(name);
  return quoted + (name.empty() ? "\"" : "...\"");
}

EngineError outside(const Lattice& lattice, Point address, Location location) {
  const Geometry& geometry = lattice.geometry();
  const char* const hint = geometry.floors > 0 ? "a point is [x, y, floor], the column first"
                           : floor_of_address(address) != 0
                               ? "it has no floors, so a point is [x, y], the column first"
                               : "a point is [x, y], the column first";
  return {ErrorKind::out_of_bounds,
          "the point " + describe_address(address) + " is outside the " + lattice.describe() +
              "; " + hint + (geometry.top_left == Point{} ? ", counted from 0" : ""),
          std::move(location)};
}

}  // namespace gridpath
