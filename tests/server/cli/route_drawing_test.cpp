// What `gridpath path` draws on each kind of world.
#include "server/cli/route_drawing.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "core/query/locate.hpp"
#include "proto/maps/read_map.hpp"

namespace gridpath::cli {
namespace {

std::string drawing_of(std::string_view world, Point start, Point goal) {
  maps::Upload upload = *maps::read_map({.bytes = world});
  const GridPtr grid = *maps::make_grid(upload);
  PathQuery query{.start = start, .goal = goal, .shape = Shape::turns};
  EXPECT_FALSE(locate(grid->lattice(), query));
  std::ostringstream out;
  draw_route(*grid, query, *find_path(IndexedGrid(grid), query), false, out);
  return out.str();
}

TEST(RouteDrawing, PushesTheLinesOfHexes) {
  EXPECT_EQ(drawing_of(R"({"layout":"hex-odd-r","rows":["...","...","..."]})", {0, 0}, {1, 2}),
            "S . .\n * . .\n. G .\n");
  EXPECT_EQ(drawing_of(R"({"layout":"hex-odd-q","rows":["...","..."]})", {0, 0}, {2, 1}),
            "S   .\n  *\n.   G\n  .\n");
}

TEST(RouteDrawing, ShowsTheFloorsInUseAndNamesEachLink) {
  EXPECT_EQ(drawing_of(R"({"floors":[["..."],["..."],["..."]],
                           "links":[{"id":"lift","from":[2,0],"to":[2,0,2]}]})",
                       {0, 0}, address_on(2, {0, 0})),
            "floor 0\nS**\nfloor 2\nG**\nby the link \"lift\" from 2,0,0 to 2,0,2\n");
}

TEST(RouteDrawing, SaysWhatItCannotShow) {
  EXPECT_EQ(drawing_of(R"({"rows":["...."],"wrap":"x","top_left":[-2,-1],
                           "barriers":[{"between":[[-1,-1],[0,-1]]}]})",
                       {-1, -1}, {1, -1}),
            "*S.G\nshowing -2,-1 to 1,-1\nbarriers are not drawn\n"
            "across the seam from -2,-1 to 1,-1\n");
}

}  // namespace
}  // namespace gridpath::cli
