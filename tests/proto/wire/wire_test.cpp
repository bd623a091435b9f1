// What the tests through the real server cannot reach or pin down: exact bytes, and edge values.
#include <gmock/gmock.h>

#include "proto/text/text.hpp"
#include "proto/wire/json_writer.hpp"
#include "proto/wire/problem.hpp"
#include "proto/wire/query_string.hpp"
#include "proto/wire/requests.hpp"
#include "proto/wire/stream_messages.hpp"
#include "tests/support/fields.hpp"

namespace gridpath::wire {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

JsonDocument parsed(std::string_view json) { return *JsonDocument::parse(json, 32); }

Result<PathRequest> path_from_query(std::string_view query) {
  return read_path(document_of(parse_query(query))->root());
}

TEST(JsonDocument, AllowsExactlyItsDepth) {
  EXPECT_TRUE(JsonDocument::parse(R"([{"a":[]},[[]]])", 3));
  EXPECT_EQ(JsonDocument::parse(R"([{"a":[[]]}])", 3).error().code, Code::bad_json);
}

TEST(JsonDocument, NamesThePlaceOfAnErrorWithoutQuotingTheToken) {
  const Error error =
      JsonDocument::parse("[\n \"" + std::string(9999, 'x') + "\xff\"]", 32).error();
  EXPECT_EQ(error.line, 2U);
  EXPECT_THAT(error.detail, HasSubstr("column 10002"));
  EXPECT_LT(error.detail.size(), 200U);
  EXPECT_TRUE(text::is_utf8(error.detail));
}

TEST(JsonDocument, RefusesANumberThatNoTypeHolds) {
  EXPECT_THAT(JsonDocument::parse("[1e99999]", 32).error().detail, HasSubstr("too large"));
}

TEST(JsonDocument, PointsPastNestedSiblings) {
  const JsonDocument document = parsed(R"({"a":[[1,{"b":2}],3],"c/~":[{},[4],{"d":5}]})");
  JsonValue::Iterator item = document.root().find("c/~")->begin();
  ++item;
  ++item;
  EXPECT_EQ(document.root().pointer_to(*(*item).find("d")), "/c~1~0/2/d");
}

TEST(JsonDocument, KeepsTheStringsOfWhatItMerges) {
  JsonDocument document = parsed(R"({"a":"x"})");
  document.merge(*document_of({{"shape", "y"}, {"if_id", "z"}}));
  EXPECT_EQ(document.root().size(), 3U);
  EXPECT_EQ(document.root().find("if_id")->string(), "z");
}

TEST(JsonWriter, WritesEveryCoordinate) {
  for (std::int32_t value = -2; value <= kMaxSide; ++value) {
    const std::string digits = std::to_string(value);
    ASSERT_EQ(JsonWriter().point({value, 7}).view(), "[" + digits + ",7]");
  }
}

TEST(JsonWriter, WritesNumbersPlainly) {
  using std::chrono::nanoseconds;
  JsonWriter out;
  out.begin_array().number(100000).number(0.25).cost(kNoCost).begin_object().end_object();
  out.microseconds(nanoseconds(7)).microseconds(nanoseconds(12'340)).points({}).end_array();
  EXPECT_EQ(out.take(), "[100000,0.25,null,{},0.007,12.340,[]]");
}

TEST(JsonWriter, StopsSoonAfterItsLimit) {
  EXPECT_FALSE(JsonWriter(5).point({1, 2}).over_limit());
  JsonWriter out(100);
  EXPECT_TRUE(out.points(std::vector<Point>(100'000)).over_limit());
  EXPECT_LT(out.view().size(), 1000U);
}

TEST(Url, SplitsAndDecodes) {
  const RequestTarget target = split_target("/a%20b?x=1+%2B2&&flag&y=%4&z=a=%41");
  EXPECT_EQ(percent_decode(target.path), "/a b");
  EXPECT_THAT(parse_query(target.query),
              ElementsAre(Pair("x", "1 +2"), Pair("flag", ""), Pair("y", "%4"), Pair("z", "a=A")));
}

TEST(QueryString, KeepsAnIdOfDigitsAsText) {
  const auto request = path_from_query("start=0,0&goals=1,2|3,4&if_id=0012&partial=True&trace");
  ASSERT_TRUE(request) << request.error().detail;
  EXPECT_EQ(request->versioning.if_id, "0012");
  EXPECT_THAT(request->query.goals, ElementsAre(Point{1, 2}, Point{3, 4}));
  EXPECT_TRUE(request->query.partial);
  EXPECT_EQ(request->query.trace, kDefaultTrace);
}

TEST(QueryString, RefusesAFieldGivenTwice) {
  EXPECT_EQ(path_from_query("start=0,0&goal=1,1&goal=2,2").error().detail, "goal is given twice");
}

TEST(Requests, ReadWholeNumbersExactly) {
  const auto version = [](const std::string& number) {
    return read_conditions(parsed(R"({"if_version":)" + number + "}").root());
  };
  EXPECT_EQ(version("9007199254740993")->versioning.if_version, 9007199254740993U);
  EXPECT_EQ(version("3.0")->versioning.if_version, 3U);
  for (const char* bad : {"-1", "1.9", "true", "18446744073709551616", "1e999", "\"1\""}) {
    EXPECT_EQ(version(bad).error().field, "/if_version") << bad;
  }
}

TEST(Requests, AnErrorInADefaultPointsAtTheDefault) {
  const JsonDocument document = parsed(R"({"start":[0,0],"queries":[{"goal":[1,1]}]})");
  const BatchRequest batch = *read_batch(document.root(), 1);
  const auto located = [&](const char* field) {
    return locate_in_batch({Code::out_of_bounds, "", field}, document.root(), batch, 0).field;
  };
  EXPECT_EQ(located("/start"), "/start");
  EXPECT_EQ(located("/goal"), "/queries/0/goal");
}

TEST(Requests, AnEditWarnsOnceOfEachCostThatIsRounded) {
  const JsonDocument document = parsed(R"({"edits":[{"at":[0,0],"to":1.4142},{"at":[0,0],"to":2.5},
                                                    {"rect":[0,0,1,1],"to":1.4142}]})");
  const auto request = read_edit(document.root());
  EXPECT_THAT(request->warnings, ElementsAre(HasSubstr("1.4142")));
  EXPECT_TRUE(request->edits.edits[2].is_rect);
}

TEST(Requests, AnEditOfNullsLacksItsEdits) {
  EXPECT_EQ(read_edit(parsed(R"({"edits":null,"legend":null})").root()).error().field, "/edits");
}

TEST(Requests, NeverQuoteAToken) {
  EXPECT_THAT(read_auth(parsed(R"({"token":31337})").root()).error().detail,
              Not(HasSubstr("31337")));
}

TEST(Problem, IsJsonWhateverItsDetailHolds) {
  const JsonDocument problem = parsed(problem_json({Code::too_large, "\xff\"\n", "", 3}, 431));
  EXPECT_EQ(problem.root().find("status")->number(), 431);
  EXPECT_EQ(problem.root().find("code")->string(), "too_large");
  EXPECT_EQ(problem.root().find("line")->number(), 3);
}

}  // namespace
}  // namespace gridpath::wire
