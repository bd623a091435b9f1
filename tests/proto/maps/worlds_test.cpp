// Uploads and exports of worlds: geometry, floors, links and barriers.
#include "proto/maps/write/write_map.hpp"
#include "tables.hpp"
#include "tests/support/fields.hpp"

namespace gridpath::maps {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Result<GridPtr> grid_from(const std::string& bytes, const Parameters& options = {}) {
  Upload upload = must_read(bytes, options);
  return make_grid(upload);
}

std::string export_of(const GridPtr& grid, Format format = Format::json) {
  const auto pieces = write_map(grid, format);
  if (!pieces) return pieces.error().detail;
  std::string file;
  for (std::string piece; !(piece = (*pieces)->next()).empty(); file += piece) {
    EXPECT_LT(piece.size(), 100'000U);
  }
  return file;
}

std::string list_of(const std::string& item, std::size_t count) {
  std::string list = "[";
  for (std::size_t i = 0; i < count; ++i) list.append(item).append(i + 1 < count ? "," : "]");
  return list;
}

TEST(WorldUploads, TakeGeometryFromTheBodyOrTheQueryString) {
  const Geometry wanted{CellLayout::staggered_even_q, Wrap::y, 1'500'000, {-8, 3}};
  const std::vector<Variant> variants{
      {R"({"rows":[".."],"layout":"staggered-even-q","wrap":"y","diagonal_cost":1.5,"top_left":[-8,3]})"},
      {R"({"rows":[".."],"layout":"staggered-even-q","wrap":"x","top_left":{"y":3,"x":-8}})",
       {{"wrap", "y"}, {"diagonal_cost", "1.5"}}},
      {"..",
       {{"layout", "staggered-even-q"},
        {"wrap", "y"},
        {"diagonal_cost", "1.5"},
        {"top_left", "-8,3"}}}};
  for (const Variant& variant : variants) {
    EXPECT_EQ(must_read(variant.bytes, variant.options).grid.geometry, wanted) << variant.bytes;
  }
  EXPECT_EQ(must_read("..", {{"wrap", "none"}, {"top_left", "file"}}).grid.geometry, Geometry{});
}

TEST(WorldUploads, TakeTheTopLeftOfAnInfiniteTiledMap) {
  const std::string file = R"({"infinite":true,"tilewidth":1,"layers":[{"type":"tilelayer",
      "name":"walls","chunks":[{"x":-2,"y":-1,"width":2,"height":1,"data":[0,1]}]}]})";
  EXPECT_EQ(must_read(file).grid.geometry.top_left, Point{});
  EXPECT_EQ(must_read(file, {{"top_left", "file"}}).grid.geometry.top_left, (Point{-2, -1}));
}

TEST(WorldUploads, CountBlockedPointsFromTheTopLeft) {
  expect_all_read_as("#./.#", Format::json,
                     {{R"({"width":2,"height":2,"blocked":[[-1,-1],[0,0]],"top_left":[-1,-1]})"}});
}

TEST(WorldUploads, IgnoreAFilesOwnDiagonalsOnHexesButNotTheUsers) {
  const std::string octile = "type octile\nheight 1\nwidth 2\nmap\n..\n";
  EXPECT_EQ((*grid_from(octile, {{"layout", "hex-odd-r"}}))->diagonal(), Diagonal::never);
  EXPECT_THAT(grid_from(octile, {{"layout", "hex-odd-r"}, {"diagonal", "always"}}).error().detail,
              HasSubstr("diagonal does not apply with the layout"));
}

TEST(Floors, MayEachHaveAnyForm) {
  expect_all_read_as(
      ".#/5./#./..", Format::json,
      {{R"({"floors":[{"rows":[".#","5."]},{"rows":["#.",".."]}]})"},
       {R"({"floors":[{"cells":[[1,0],[5,1]]},{"rows":["#.",".."]}]})"},
       {R"({"floors":[[".#","W."],[[0,1],[1,1]]],"legend":{"W":5}})"},
       {R"({"floors":[{"cells":[1,0,5,1]},{"blocked":[[0,0]]}],"width":2,"height":2})"},
       {R"({"floors":[{"cells":[1,0,5,1],"width":2},{"width":2,"height":2,"blocked":[[0,0]]}]})"}});
  EXPECT_EQ(must_read(R"({"floors":[[".."]]})").grid.geometry.floors, 1);
}

TEST(Floors, AreNamedInErrors) {
  expect_all_refused(
      Code::bad_map,
      {{R"({"floors":[[".."],["..."]]})", "floor 1 is 3x1 and floor 0 is 2x1", "/floors/1"},
       {R"({"floors":[]})", "at least one floor", "/floors"},
       {R"({"floors":[[".."],{}]})", "floor 1: a floor needs", "/floors/1"},
       {R"({"floors":[["..",".."],{"rows":["..",".?"]}]})", "at [1,1,1]", "/floors/1/rows/1"},
       {R"({"floors":[[[1]],{"cells":[[1],[1,1]]}]})", "2 cells", "/floors/1/cells/1"}});
  expect_all_refused(
      Code::bad_request,
      {{R"({"rows":["."],"floors":[["."]]})", "\"rows\", not both", "/floors"},
       {R"({"floors":2})", "expected an array", "/floors"},
       {R"({"floors":[["."],3]})", "floor 1: expected an object", "/floors/1"},
       {R"({"floors":[{"rows":["."],"cells":[[1]]}]})", "not both", "/floors/0/cells"},
       {R"({"floors":[{"row":["."]}]})", "did you mean \"rows\"", "/floors/0/row"},
       {"..", "in a JSON body", "/floors", {{"floors", "2"}}}});
}

TEST(Floors, CountTogetherBeforeMemoryIsTaken) {
  const std::string three = R"({"floors":[{},{},{}],"width":10,"height":10})";
  std::size_t asked = 0;
  const auto admit = [&](std::size_t cells) {
    asked = cells;
    return std::optional<Error>();
  };
  EXPECT_EQ(read_map({.bytes = three, .limits = {.max_cells = 299}, .admit = admit}).error().code,
            Code::too_large);
  EXPECT_EQ(asked, 0U);
  EXPECT_TRUE(read_map({.bytes = three, .limits = {.max_cells = 300}, .admit = admit}));
  EXPECT_EQ(asked, 300U);
  EXPECT_EQ(read_map({.bytes = R"({"floors":[[[1,1]],[[1,1]]]})", .limits = {.max_cells = 3}})
                .error()
                .code,
            Code::too_large);
  expect_all_refused(Code::too_large, {{R"({"floors":)" + list_of(R"(["."])", 257) + "}",
                                        "at most 256", "/floors"}});
}

TEST(Passages, InTheQueryStringReplaceThoseOfTheBody) {
  const Upload upload =
      must_read(R"({"rows":["..."],"links":[{"id":"a","from":[0,0],"to":[1,0]}],
                    "barriers":[{"between":[[0,0],{"x":1,"y":0}],"one_way":true}]})",
                {{"links", R"([{"id":"b","from":[0,0],"to":[2,0],"cost":1.23456}])"}});
  ASSERT_EQ(upload.passages.links.size(), 1U);
  EXPECT_EQ(upload.passages.links[0].id, "b");
  EXPECT_EQ(upload.passages.links[0].cost, 1235U);
  EXPECT_THAT(upload, WarnsOf("\"b\" was rounded"));
  EXPECT_THAT(upload.passages.barriers, ElementsAre(testing::Field(&Barrier::one_way, true)));
}

TEST(Passages, WarnOfATerrainThatTheLegendLacks) {
  Upload upload =
      must_read("...", {{"links", R"([{"id":"a","from":[0,0],"to":[2,0],"terrain":"door"}])"}});
  EXPECT_TRUE(make_grid(upload));
  EXPECT_THAT(upload, WarnsOf("\"door\" was not in the legend"));
}

TEST(WorldUploads, NameTheOptionAtFault) {
  const std::string link = R"({"id":"a","from":[0,0],"to":[1,0]})";
  expect_all_refused(
      Code::bad_request,
      {{"..", "did you mean \"hex-odd-r\"", "/layout", {{"layout", "hex_odd_r"}}},
       {"..", "from 1 to 2", "/diagonal_cost", {{"diagonal_cost", "2.5"}}},
       {"..", "[x, y]", "/top_left", {{"top_left", "1,2,3"}}},
       {"..", "within 1000000", "/top_left", {{"top_left", "0,-1000001"}}},
       {"..", "a JSON list", "/links", {{"links", "[{"}}},
       {R"({"rows":[".."],"barriers":{}})", "a JSON list", "/barriers"},
       {R"({"rows":[".."],"barriers":[7]})", "must be an object", "/barriers/0"},
       {R"({"rows":[".."],"barriers":[{"between":[[0,0]]}]})", "two points", "/barriers/0/between"},
       {R"({"rows":[".."],"barriers":[)" + list_of("1", 999) + "]}", "far more", "/barriers/0"},
       {R"({"rows":[".."],"links":[)" + link + R"(,{"id":"b"}]})", "required", "/links/1/from"},
       {R"({"from":"base","wrap":"x"})", "a fork", "/wrap"},
       {R"({"from":"base"})", "a fork", "/layout", {{"layout", "square"}}}});
  expect_all_refused(Code::too_large,
                     {{"..", "65536", "/links", {{"links", list_of(link, Links::kMost + 1)}}}});
}

TEST(WorldExports, StateTheWorldAsAnUploadDoes) {
  const GridPtr grid = *grid_from(R"({"floors":[[".#"],[".."]],"top_left":[-1,-5],"wrap":"y",
      "legend":{"\"":2},"terrains":[".","#"],"diagonal_cost":1.25,
      "links":[{"id":"z","from":[0,-5],"to":[0,-5,1]},
               {"id":"a\n","from":[-1,-5,1],"to":[-1,-5],"cost":0.5,"one_way":true,"terrain":"\""}],
      "barriers":[{"between":[[0,-5,1],[-1,-5,1]],"one_way":true}]})");
  EXPECT_EQ(
      export_of(grid),
      R"({"width":2,"height":1,"diagonal":"never","wrap":"y","diagonal_cost":1.25,"top_left":[-1,-5],
"legend":{".":1,"#":"wall","\"":2},
"terrains":[".","#","\""],
"floors":[{"rows":[
".#"
]},{"rows":[
".."
]}],
"links":[
{"id":"a\u000a","from":[-1,-5,1],"to":[-1,-5,0],"cost":0.5,"one_way":true,"terrain":"\""},
{"id":"z","from":[0,-5,0],"to":[0,-5,1],"cost":1,"one_way":false}
],
"barriers":[
{"between":[[0,-5,1],[-1,-5,1]],"one_way":true}
]}
)");
}

GridPtr random_world(test::Random& random, std::int32_t width, std::int32_t height, int floors) {
  Upload upload;
  GridData& data = upload.grid;
  data = {.width = width, .height = height};
  data.geometry = {.layout = static_cast<CellLayout>(random.between(0, 8)),
                   .wrap = static_cast<Wrap>(random.between(0, 3)),
                   .top_left = {random.between(-3, 3), random.between(-3, 3)},
                   .floors = floors};
  static_cast<void>(data.legend.set(random.percent(50) ? "W" : "water", 2500));
  const Lattice lattice(data.geometry, width, height);
  for (Point p; p.y < lattice.bounds().height; ++p.y) {
    for (p.x = 0; p.x < width && !lattice.is_gap(p.y); ++p.x) {
      data.cells.push_back(static_cast<TerrainId>(random.between(0, 2)));
      const Point at = lattice.address_of(p);
      for_each_direction(lattice.edges(), [&](int direction) {
        const Point next = lattice.neighbour(p, direction);
        if (next == p || !lattice.contains(next) || random.percent(50)) return;
        upload.passages.barriers.push_back({at, lattice.address_of(next), random.percent(50)});
      });
      if (p == Point{} || upload.passages.links.size() == 150 || random.percent(70)) continue;
      upload.passages.links.push_back({describe_address(at), at, lattice.address_of({}),
                                       static_cast<Weight>(random.between(1, 1'000'000'000))});
    }
  }
  return *make_grid(upload);
}

void expect_same_after_export(const GridPtr& grid) {
  const std::string file = export_of(grid);
  const GridPtr copy = *grid_from(file);
  ASSERT_TRUE(copy->lattice().matches(grid->lattice()));
  EXPECT_TRUE(Barriers::difference(grid->barriers(), copy->barriers(), grid->bounds()).empty());
  if (grid->links() != nullptr) {
    grid->links()->for_each(
        [&](const Link& link) { EXPECT_EQ(*copy->links()->find(link.id), link); });
  }
  EXPECT_TRUE(export_of(copy) == file);
}

TEST(WorldExports, MakeTheSameWorld) {
  test::Random random(14);
  for (int i = 0; i < 300; ++i) {
    SCOPED_TRACE(i);
    expect_same_after_export(random_world(random, 2 * random.between(1, 3),
                                          2 * random.between(1, 3), random.between(0, 3)));
  }
}

TEST(WorldExports, ReadBackWithMoreBarriersThanADocumentCouldHold) {
  test::Random random(14);
  const GridPtr grid = random_world(random, 300, 300, 2);
  ASSERT_GT(grid->barriers()->size(), 250'000U);
  expect_same_after_export(grid);
}

TEST(WorldExports, OtherThanJsonRefuseWhatTheyWouldLose) {
  const auto as_csv = [](const std::string& name, const std::string& value) {
    return export_of(*grid_from("..", {{name, value}}), Format::csv);
  };
  EXPECT_THAT(as_csv("wrap", "x"), HasSubstr("would lose the grid's wrap"));
  EXPECT_THAT(as_csv("layout", "hex-odd-q"), HasSubstr("layout"));
  EXPECT_THAT(as_csv("links", R"([{"id":"a","from":[0,0],"to":[1,0]}])"), HasSubstr("links"));
  EXPECT_THAT(as_csv("barriers", R"([{"between":[[0,0],[1,0]]}])"), HasSubstr("barriers"));
  EXPECT_THAT(export_of(*grid_from(R"({"floors":[["."]]})"), Format::png), HasSubstr("floors"));
  EXPECT_EQ(as_csv("top_left", "-1,-1"), "1,1\n");
}

// A picture read back as a map, with a digit for each colour: 2 start, 3 route, 4 goal, 5 link,
// 6 ledge, 7 no cell.
std::string picture_of(const std::string& world, const PathAnswer& route, int scale) {
  const Parameters inks{
      {"legend", R"({"#1a9e4b":2,"#e5392e":3,"#1f6feb":4,"#9b30d9":5,"#f59e0b":6,"#8a909c":7})"}};
  return costs_of(must_read(*draw_png(**grid_from(world), route, scale), inks).grid);
}

TEST(WorldPictures, DrawNoLineAlongALinkOrAcrossASeam) {
  const PathAnswer round{.waypoints = {{1, 0}, {0, 0}, {5, 0}, {4, 0}}, .jumps = {{1, ""}}};
  EXPECT_EQ(picture_of(R"({"rows":["......"],"wrap":"x"})", round, 1), "32..43");
  const PathAnswer up{.waypoints = {{0, 0}, {2, 0}, {2, 4}, {1, 4}}, .jumps = {{1, "a"}}};
  EXPECT_EQ(
      picture_of(R"({"floors":[["...."],["...."]],"links":[{"id":"a","from":[2,0],"to":[2,0,1]},
                           {"id":"b","from":[3,0],"to":[0,0,1]}]})",
                 up, 1),
      "2335/7777/543.");
}

TEST(WorldPictures, DrawAWallOnBothSidesOfItsEdgeAndALedgeOnOne) {
  const std::string picture = picture_of(R"({"rows":["..."],"barriers":[{"between":[[0,0],[1,0]]},
      {"between":[[2,0],[1,0]],"one_way":true}]})",
                                         {}, 4);
  EXPECT_EQ(picture.substr(0, picture.find('/')), "...##...6...");
}

TEST(WorldPictures, SetPushedLinesHalfACellAlong) {
  EXPECT_EQ(picture_of(R"({"rows":["#.","#.","#."],"layout":"staggered-odd-r"})", {}, 1),
            "77777/##..7/7##../##..7");
  const std::string hexes = picture_of(R"({"rows":["#.","#."],"layout":"hex-even-r"})", {}, 4);
  EXPECT_THAT(hexes, HasSubstr("/77#####...../"));
  EXPECT_THAT(hexes, HasSubstr("/#####....777/"));
}

}  // namespace
}  // namespace gridpath::maps
