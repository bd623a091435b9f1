// Requests and answers about worlds: floors in points, passages in edits, and addresses.
#include <gmock/gmock.h>

#include "proto/wire/answers.hpp"
#include "proto/wire/query_string.hpp"
#include "proto/wire/requests.hpp"

namespace gridpath::wire {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

template <class Read>
auto read_text(Read read, const std::string& json) {
  return read(JsonDocument::parse(json, 32)->root());
}

// Of 2x1 cells a floor, so floor 1 is row 4.
GridPtr small_world(Geometry geometry) {
  const std::size_t cells = std::size_t{2} * std::max(geometry.floors, 1);
  return *Grid::create(
      {.width = 2, .height = 1, .cells = std::vector<TerrainId>(cells), .geometry = geometry});
}

template <class Answer, class... Query>
std::string written(const GridPtr& grid, const Answer& answer, const Query&... query) {
  JsonWriter out;
  write_answer(out, answer, {*grid}, query...);
  return out.take();
}

TEST(WorldRequests, FoldTheFloorIntoTheAddress) {
  const auto flow =
      read_text(read_flow_field,
                R"({"goals":[[1,-2,3],{"floor":255,"x":4,"y":5},[6,7]],"rect":[-1,-2,3,4,5]})");
  EXPECT_THAT(flow->query.goals,
              ElementsAre(address_on(3, {1, -2}), address_on(255, {4, 5}), Point{6, 7}));
  EXPECT_EQ(flow->query.rect, (Rect{-1, address_on(5, {0, -2}).y, 3, 4}));

  const auto path =
      read_path(document_of(parse_query("start=-1,-2,1&goal=0,0&diagonal_cost=1.5"))->root());
  EXPECT_EQ(path->query.start, address_on(1, {-1, -2}));
  EXPECT_EQ(path->query.movement.diagonal_cost, 1'500'000U);
}

TEST(WorldRequests, LetNoRowPassForAnotherFloor) {
  for (const std::string point : {"[0,4194304]", "[0,-2097152,1]", "[0,0,256]", "[0,0,-1]"}) {
    const Error error = read_text(read_nearest, R"({"point":)" + point + "}").error();
    EXPECT_EQ(error.code, Code::out_of_bounds) << point;
    EXPECT_EQ(error.field, "/point");
  }
  EXPECT_EQ(read_text(read_nearest, R"({"point":[0,0,0,0]})").error().code, Code::bad_request);
}

TEST(WorldEdits, MayHavePassagesAlone) {
  for (const std::string list : {"links", "remove_links", "barriers", "remove_barriers"}) {
    EXPECT_TRUE(read_text(read_edit, "{\"" + list + "\":[]}")) << list;
  }
  EXPECT_EQ(read_text(read_edit, R"({"dry_run":true})").error().field, "/edits");

  const auto edit = read_text(read_edit, R"({"remove_barriers":[{"between":[[0,0,1],[1,0,1]]}],
      "links":[{"id":"a","from":[0,0],"to":[1,0],"cost":0.0014,"terrain":5.0},
               {"id":"b","from":[0,0],"to":[1,0],"cost":999999.999}]})");
  const PassageEdits& passages = edit->edits.passages;
  EXPECT_EQ(passages.remove_barriers.at(0).to, address_on(1, {1, 0}));
  EXPECT_EQ(passages.links.at(0).terrain, "5");
  EXPECT_EQ(passages.links.at(1).cost, 999'999'999U);
  EXPECT_THAT(edit->warnings, ElementsAre(HasSubstr("\"a\" was rounded")));
}

TEST(WorldEdits, RefuseALongListBeforeItsItems) {
  std::string nulls = "null";
  for (std::size_t i = 0; i < Links::kMost; ++i) nulls += ",null";
  EXPECT_EQ(read_text(read_edit, R"({"links":[)" + nulls + "]}").error().code, Code::too_large);
}

TEST(WorldAnswers, GiveAddressesAndTheLinksTaken) {
  const GridPtr tower = small_world({.top_left = {-1, -7}, .floors = 2});
  const PathAnswer path{.waypoints = {{0, 0}, {1, 0}, {1, 4}}, .jumps = {{0, ""}, {1, "\"up\""}}};
  EXPECT_THAT(written(tower, path, PathQuery{}),
              HasSubstr(R"("waypoints":[[-1,-7,0],[0,-7,0],[0,-7,1]],"cost":null,)"
                        R"("links":[{"id":"\"up\"","at":1}],)"));
  EXPECT_THAT(written(tower, ReachableAnswer{.cells = {{{0, 4}, 0}}}, ReachableQuery{}),
              StartsWith(R"({"cells":[[-1,-7,1,0]],)"));
  EXPECT_THAT(written(small_world({.top_left = {-1, -7}}), NearestAnswer{Point{1, 0}}),
              StartsWith(R"({"point":[0,-7],)"));
}

TEST(WorldAnswers, HaveLinksUnlessTheGridIsPlainOrTheShapeIsNone) {
  const auto has_links = [](Geometry geometry, Shape shape) {
    const std::string json =
        written(small_world(geometry), PathAnswer{}, PathQuery{.shape = shape});
    return json.find(R"("links":[])") != std::string::npos;
  };
  EXPECT_TRUE(has_links({.wrap = Wrap::x}, Shape::turns));
  EXPECT_TRUE(has_links({.floors = 1}, Shape::cells));
  EXPECT_FALSE(has_links({.floors = 1}, Shape::none));
  EXPECT_FALSE(has_links({.top_left = {1, 1}}, Shape::cells));
}

TEST(WorldAnswers, SplitAFlowFieldIntoFloors) {
  const GridPtr tower = small_world({.floors = 2});
  FlowFieldAnswer flow{.rect = tower->bounds(), .links = {{"up", {1, 0}, {1, 4}}}};
  flow.moves.assign(flow.rect.area(), Move::none);
  flow.moves[0] = Move::right;
  flow.moves[1] = static_cast<Move>(200);
  flow.moves[9] = Move::stay;
  EXPECT_THAT(written(tower, flow, FlowFieldQuery{}),
              StartsWith(R"({"rect":[0,0,2,1,0],"directions":["6L"],"floors":[)"
                         R"({"rect":[0,0,2,1,0],"directions":["6L"]},)"
                         R"({"rect":[0,0,2,1,1],"directions":["05"]}],)"
                         R"("links":[{"id":"up","from":[1,0,0],"to":[1,0,1]}],)"));

  const FlowFieldAnswer part{.rect = {1, 4, 1, 1}, .moves = {Move::stay}, .distances = {0}};
  EXPECT_THAT(
      written(tower, part, FlowFieldQuery{.rect = part.rect}),
      StartsWith(R"({"rect":[1,0,1,1,1],"directions":["5"],"distances":[[0]],"links":[],)"));
}

}  // namespace
}  // namespace gridpath::wire
