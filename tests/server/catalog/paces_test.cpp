// Long edits: where they run, and when they stop.
#include "fixture.hpp"

namespace gridpath::service {
namespace {

using Paces = CatalogTest;

// Its guard needs the longest pace, and there waits for `gate`.
EditRequest long_edit(const std::shared_future<void>& gate, bool dry_run) {
  EditRequest request = paint({0, 0});
  request.dry_run = dry_run;
  request.guard = [gate](const GridPtr&, const QueryContext& budget) -> std::optional<Error> {
    if (budget.is_trial()) return Error{Code::timeout, ""};
    gate.wait();
    return std::nullopt;
  };
  return request;
}

TEST_F(Paces, LongEditsHoldUpNoSmallEditOfAnotherGrid) {
  std::promise<void> gate;
  const std::shared_future<void> opened = gate.get_future();
  std::vector<Pending<EditResult>> held;
  for (int i = 0; i < 12; ++i) {
    const std::string name = "long" + std::to_string(i);
    EXPECT_TRUE(put(name, open_ground(8, 8)));
    held.push_back(begin_edit(name, long_edit(opened, i % 2 == 0)));
  }
  EXPECT_TRUE(put("small", open_ground(8, 8)));
  EditRequest preview = paint({1, 1});
  preview.dry_run = true;
  EXPECT_TRUE(edit("small", preview));
  EXPECT_TRUE(edit("small", paint({1, 1})));
  EXPECT_TRUE(std::ranges::none_of(held, &Pending<EditResult>::answered));
  gate.set_value();
  for (const Pending<EditResult>& each : held) EXPECT_EQ(each.get()->changed, 1U);
}

TEST_F(Paces, PastItsDeadlineALargeEditChangesNothingAndASmallOneIsStillMade) {
  ASSERT_TRUE(put("a", open_ground(1024, 1024)));
  const Deadline passed{std::chrono::steady_clock::now()};
  EditRequest large{.edits = {.edits = {{{0, 0, 1024, 1024}, "wall"}}}, .deadline = passed};
  EXPECT_EQ(code_of(edit("a", large)), Code::timeout);
  EditRequest small = paint({0, 0});
  small.deadline = passed;
  EXPECT_EQ(edit("a", small)->summary.version, 2U);
  large.deadline = {};
  EXPECT_EQ(edit("a", large)->changed, 1024U * 1024 - 1);
}

}  // namespace
}  // namespace gridpath::service
