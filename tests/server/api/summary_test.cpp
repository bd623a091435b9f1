// Which of a world's lists a summary holds, and what it is thought to weigh.
#include "server/api/summary.hpp"

#include <gmock/gmock.h>

#include "core/grid/edit.hpp"

namespace gridpath::api {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// With one barrier.
service::GridSummary summary_with_links(std::int32_t count) {
  const GridPtr bare =
      *Grid::create({.width = 200, .height = 1, .cells = std::vector<TerrainId>(200)});
  EditList list{.passages = {.barriers = {{{0, 0}, {1, 0}}}}};
  for (std::int32_t x = 1; x <= count; ++x) {
    list.passages.links.push_back({std::to_string(x), {0, 0}, {x, 0}});
  }
  const GridPtr grid = apply_edits(*bare, *bare, list)->grid;
  return {.legend = std::make_shared<Legend>(),
          .link_count = grid->links()->size(),
          .barrier_count = 1,
          .grid = grid};
}

std::string summary_json(std::int32_t links, std::size_t longest_list, std::size_t limit) {
  wire::JsonWriter out(limit);
  begin_summary(out, summary_with_links(links), longest_list);
  return out.end_object().take();
}

TEST(Summary, AfterAnEditListsOnlyShortLists) {
  EXPECT_THAT(summary_json(100, kListedAfterEdit, 1 << 20), HasSubstr(R"("links":[{"id":"1",)"));
  EXPECT_THAT(summary_json(101, kListedAfterEdit, 1 << 20),
              HasSubstr(R"("link_count":101,"barrier_count":1,"barriers":[{)"));
}

TEST(Summary, LeavesOutAListThatWouldPassTheLimitOnAnswers) {
  EXPECT_THAT(summary_json(150, kListAll, 2000),
              AllOf(Not(HasSubstr("\"links\"")), HasSubstr(R"("barrier_count":1,"barriers":[{)")));
}

TEST(Summary, WithALongListIsTooMuchForAnIoThread) {
  EXPECT_GT(summary_bytes(summary_with_links(150)), kInlineBytes);
  EXPECT_LT(summary_bytes(summary_with_links(150), kListedAfterEdit), kInlineBytes);
}

}  // namespace
}  // namespace gridpath::api
