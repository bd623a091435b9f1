// One suite for all three stores, and what only PostgreSQL does.
#include "server/store/store.hpp"

#include <gmock/gmock.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <future>
#include <thread>

#include "server/store/postgres_connection.hpp"
#include "server/store/sqlite_connection.hpp"

namespace gridpath::store {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

const std::string kBinaryBytes("\0\xff bytes\0", 9);

// A grid whose id and first layer are named after it.
Put upload(const std::string& name) {
  Record record{.name = name,
                .head = {"id-" + name, 1},
                .original = {"layer-" + name, 1},
                .width = 3,
                .height = 2,
                .diagonal = "always",
                .figures = {5, 6'000'000'000, kBinaryBytes}};
  return {.record = record, .layer = Layer{record.original.layer, "", kBinaryBytes}};
}

Put fork_of(const std::string& name, const std::string& layer) {
  Put put = upload(name);
  put.record.original.layer = layer;
  put.layer.reset();
  return put;
}

Change edit_of(const std::string& name, std::uint64_t from, std::uint64_t to) {
  return {name, Append{"id-" + name, {from, to, "to " + std::to_string(to)}, {to, 7}}};
}

// Of the grid "a", which keeps its versions from `oldest` on.
Change kept_edit(std::uint64_t from, std::uint64_t to, std::uint64_t oldest = 1) {
  Change change = edit_of("a", from, to);
  auto& append = std::get<Append>(change.action);
  append.entry.changes = "changes " + std::to_string(to);
  append.oldest_version = oldest;
  return change;
}

Change compaction_of(const std::string& name, std::uint64_t version) {
  const std::string key = name + ":" + std::to_string(version);
  return {name, Compact{"id-" + name, {key, version}, Layer{key, "layer-" + name, "patch"}}};
}

class Stores : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    static int count = 0;
    const std::string unique =
        "gridpath_" + std::to_string(getpid()) + "_" + std::to_string(++count);
    location_ = GetParam();
    if (GetParam() == "sqlite") {
      folder_ = std::filesystem::temp_directory_path() / unique;
      std::filesystem::create_directory(folder_);
      location_ = "sqlite:" + (folder_ / "store.db").string();
    } else if (GetParam() == "postgres") {
      const char* url = std::getenv("GRIDPATH_TEST_POSTGRES");
      if (url == nullptr) GTEST_SKIP() << "run under tests/e2e/postgres.py, as ctest does";
      location_ = url + ("&options=-csearch_path%3D" + unique);
      sql("CREATE SCHEMA " + unique);
    }
    reopen();
  }

  void TearDown() override {
    store_.reset();
    if (!folder_.empty()) std::filesystem::remove_all(folder_);
  }

  void reopen() {
    store_.reset();
    const auto opened = open_store(location_);
    ASSERT_TRUE(opened) << opened.error().detail;
    store_ = *opened;
  }

  void sql(const std::string& statement) {
    const auto never = [] { return false; };
    const Result<Rows> rows =
        folder_.empty()
            ? (*PostgresConnection::connect(location_, 60s, never))->execute(statement, {})
            : (*connect_sqlite(folder_ / "store.db", OnClose::leave_files_alone))
                  ->execute(statement, {});
    ASSERT_TRUE(rows) << rows.error().detail;
  }

  bool applies(const Change& change) {
    const auto applied = store_->commit({&change, 1});
    EXPECT_TRUE(applied) << applied.error().detail;
    return applied && applied->front();
  }
  bool applies(const Put& put) { return applies({put.record.name, put}); }

  Record record(const std::string& name) { return store_->find(name)->value(); }
  Contents contents(const std::string& name, const Known& known = {}) {
    return store_->read(name, known)->value();
  }
  bool has_layer(const std::string& key) { return store_->layer_depth(key)->has_value(); }

  static std::vector<std::string> parts_of(const Contents& read) {
    std::vector<std::string> found;
    for (const Layer& layer : read.layers) found.push_back(layer.key);
    for (const LogEntry& entry : read.log) {
      found.push_back(entry.data + (entry.changes.empty() ? "" : ", ") + entry.changes);
    }
    return found;
  }
  std::vector<std::string> parts(const std::string& name, const Known& known = {}) {
    return parts_of(contents(name, known));
  }
  std::vector<std::string> past_parts(std::uint64_t version) {
    return parts_of(store_->read_past("a", version, {})->value());
  }

  std::vector<std::string> changes(const LogPage& page) {
    std::vector<std::string> found;
    const auto entries = store_->read_changes("a", "id-a", page);
    for (const LogEntry& entry : *entries) found.push_back(entry.changes);
    return found;
  }

  std::vector<std::string> listed(const std::string& prefix, const std::string& after, int limit) {
    std::vector<std::string> names;
    const auto records = store_->list(prefix, after, limit);
    for (const Record& each : records->records) names.push_back(each.name);
    return names;
  }

  std::vector<std::string> overdue() {
    std::vector<std::string> names;
    const auto found = store_->overdue(9);
    for (const NamedHead& each : *found) names.push_back(each.name);
    return names;
  }

  std::filesystem::path folder_;
  std::string location_;
  std::shared_ptr<Store> store_;
};

TEST_P(Stores, GivesBackWhatWasPut) {
  EXPECT_FALSE(store_->find("a")->has_value());
  EXPECT_FALSE(store_->read("a", {})->has_value());
  Put put = upload("a");
  put.record.index = false;
  put.record.ttl = put.lease = 1h;
  put.record.source = "digest";
  ASSERT_TRUE(applies(put));
  if (store_->durable()) reopen();

  const Contents read = contents("a");
  EXPECT_EQ(read.record.head, (Head{"id-a", 1}));
  EXPECT_EQ(read.record.checkpoint.layer, "layer-a");
  EXPECT_EQ(read.record.width, 3);
  EXPECT_EQ(read.record.height, 2);
  EXPECT_EQ(read.record.diagonal, "always");
  EXPECT_EQ(read.record.figures.memory_bytes, 6'000'000'000U);
  EXPECT_EQ(read.record.figures.legend, kBinaryBytes);
  EXPECT_FALSE(read.record.index);
  EXPECT_EQ(read.record.ttl, 1h);
  EXPECT_EQ(read.record.source, "digest");
  EXPECT_EQ(read.layers.at(0).data, kBinaryBytes);
}

TEST_P(Stores, KeepsTheFiguresOfAWorld) {
  Put put = upload("a");
  put.record.geometry = kBinaryBytes;
  put.record.figures.link_count = 3;
  put.record.figures.barrier_count = 4;
  ASSERT_TRUE(applies(put));
  EXPECT_EQ(record("a").figures.link_count, 3U);
  EXPECT_EQ(record("a").figures.barrier_count, 4U);

  ASSERT_TRUE(applies({"a", Append{"id-a", {1, 2, "edit"}, {.barrier_count = 9}}}));
  EXPECT_EQ(record("a").geometry, kBinaryBytes);
  EXPECT_EQ(record("a").figures.link_count, 0U);
  EXPECT_EQ(record("a").figures.barrier_count, 9U);
}

TEST_P(Stores, KeepsALargeLayer) {
  Put put = upload("a");
  put.layer->data.assign(8 << 20, 'x');
  ASSERT_TRUE(applies(put));
  EXPECT_TRUE(contents("a").layers.at(0).data == put.layer->data);
}

TEST_P(Stores, ReplacesOnlyWhatWasExpected) {
  ASSERT_TRUE(applies(upload("a")));
  ASSERT_TRUE(applies(edit_of("a", 1, 2)));
  Put next = upload("a");
  next.record.head.version = 3;
  next.record.original = {next.layer->key = "second", 3};
  next.record.oldest_version = 3;
  EXPECT_FALSE(applies(next));
  next.expected = {"id-a", 1};
  EXPECT_FALSE(applies(next));
  EXPECT_FALSE(has_layer("second"));

  next.expected = {"id-a", 2};
  ASSERT_TRUE(applies(next));
  EXPECT_THAT(parts("a", {Head{"id-a", 2}}), ElementsAre("second"));
  EXPECT_FALSE(has_layer("layer-a"));
  EXPECT_FALSE(applies(compaction_of("a", 2)));
}

TEST_P(Stores, AppendsWithNoGapOrTwin) {
  ASSERT_TRUE(applies(upload("a")));
  EXPECT_TRUE(applies(edit_of("a", 1, 4)));
  EXPECT_FALSE(applies(edit_of("a", 1, 2)));
  EXPECT_FALSE(applies(edit_of("a", 5, 6)));
  EXPECT_FALSE(applies({"a", Append{"another id", {4, 5, "x"}}}));
  EXPECT_FALSE(applies(edit_of("absent", 1, 2)));
  EXPECT_EQ(record("a").figures.open_cells, 4U);
  EXPECT_EQ(record("a").figures.legend, kBinaryBytes);
  EXPECT_TRUE(applies({"a", Append{"id-a", {4, 5, "to 5"}, {1, 1, "flooded"}}}));
  EXPECT_EQ(record("a").figures.legend, "flooded");
  EXPECT_THAT(parts("a"), ElementsAre("layer-a", "to 4", "to 5"));
}

TEST_P(Stores, AChangeThatDoesNotApplySpoilsNoOther) {
  const std::vector<Change> changes{
      {"z", upload("z")}, edit_of("z", 7, 8), {"b", fork_of("b", "lost")}, edit_of("z", 1, 2)};
  EXPECT_THAT(*store_->commit(changes), ElementsAre(true, false, false, true));
  EXPECT_THAT(listed("", "", 9), ElementsAre("z"));
}

TEST_P(Stores, LeavesOutWhatTheReaderHas) {
  ASSERT_TRUE(applies(upload("a")) && applies(edit_of("a", 1, 2)) && applies(edit_of("a", 2, 3)));
  EXPECT_THAT(parts("a", {Head{"id-a", 2}}), ElementsAre("to 3"));
  EXPECT_THAT(parts("a", {Head{"id-a", 3}}), IsEmpty());
  EXPECT_FALSE(contents("a", {Head{"another id", 2}}).follows_known);
  EXPECT_THAT(parts("a", {.has_layer = [](const std::string&) { return true; }}),
              ElementsAre("to 2", "to 3"));
}

TEST_P(Stores, CompactionDropsTheLogAndTheLastCheckpoint) {
  ASSERT_TRUE(applies(upload("a")));
  for (int version = 1; version < 5; ++version)
    ASSERT_TRUE(applies(edit_of("a", version, version + 1)));
  EXPECT_TRUE(applies(compaction_of("a", 2)));
  EXPECT_TRUE(applies(compaction_of("a", 4)));
  EXPECT_FALSE(applies(compaction_of("a", 3)));
  EXPECT_FALSE(applies(compaction_of("a", 6)));
  EXPECT_FALSE(has_layer("a:2"));
  EXPECT_EQ(*store_->layer_depth("a:4"), 1);
  EXPECT_THAT(parts("a", {Head{"id-a", 3}}), ElementsAre("layer-a", "a:4", "to 5"));
}

TEST_P(Stores, LayersLastAsLongAsAForkNeedsThem) {
  ASSERT_TRUE(applies(upload("a")) && applies(edit_of("a", 1, 2)) &&
              applies(compaction_of("a", 2)));
  ASSERT_TRUE(applies(fork_of("b", "a:2")));
  EXPECT_FALSE(applies({"a", Erase{{"id-a", 1}}}));
  ASSERT_TRUE(applies({"a", Erase{{"id-a", 2}}}));
  EXPECT_THAT(parts("b"), ElementsAre("a:2", "layer-a"));
  ASSERT_TRUE(applies({"b", Erase{{"id-b", 1}}}));
  EXPECT_FALSE(has_layer("a:2"));
  EXPECT_FALSE(has_layer("layer-a"));

  ASSERT_TRUE(applies(upload("a")));
  EXPECT_THAT(parts("a"), ElementsAre("layer-a"));
}

TEST_P(Stores, KeepsWhatARecordSaysOfItsHistory) {
  Put put = upload("a");
  ASSERT_TRUE(applies(put));
  EXPECT_FALSE(record("a").history || record("a").forked_from);

  put = upload("b");
  put.record.history = 0;
  put.record.oldest_version = 1;
  put.record.forked_from = {"a", {"id-a", 7}};
  ASSERT_TRUE(applies(put));
  const Record read = record("b");
  EXPECT_EQ(read.history, 0U);
  EXPECT_EQ(read.oldest_version, 1U);
  EXPECT_EQ(read.forked_from.value_or(Origin{}).name, "a");
  EXPECT_EQ(read.forked_from.value_or(Origin{}).head, (Head{"id-a", 7}));
}

TEST_P(Stores, APastVersionIsItsCheckpointAndTheLogUpToIt) {
  ASSERT_TRUE(applies(upload("a")) && applies(kept_edit(1, 2)) && applies(kept_edit(2, 5)) &&
              applies(compaction_of("a", 5)) && applies(kept_edit(5, 6)));
  EXPECT_THAT(past_parts(1), ElementsAre("layer-a"));
  EXPECT_THAT(past_parts(2), ElementsAre("layer-a", "to 2"));
  EXPECT_THAT(past_parts(3), ElementsAre("layer-a", "to 2", "to 5, changes 5"));
  EXPECT_THAT(past_parts(5), ElementsAre("a:5", "layer-a"));
  EXPECT_THAT(past_parts(6), ElementsAre("a:5", "layer-a", "to 6"));
  EXPECT_THAT(past_parts(7), IsEmpty());
  EXPECT_THAT(parts("a"), ElementsAre("layer-a", "a:5", "to 6"));
}

TEST_P(Stores, ThePastGoesOnlyOnceNoKeptVersionNeedsIt) {
  ASSERT_TRUE(applies(upload("a")) && applies(kept_edit(1, 3)) && applies(compaction_of("a", 3)));
  ASSERT_TRUE(applies(kept_edit(3, 6, 4)) && applies(compaction_of("a", 6)));
  EXPECT_THAT(past_parts(3), IsEmpty());
  EXPECT_THAT(past_parts(4), ElementsAre("a:3", "layer-a", "to 6, changes 6"));
  EXPECT_THAT(changes({0, 9, 99}), ElementsAre("changes 6"));

  Put next = upload("a");
  next.expected = {"id-a", 6};
  next.record.head.version = 7;
  next.record.original = {next.layer->key = "second", 7};
  next.record.oldest_version = 6;
  next.changes = "replaced";
  ASSERT_TRUE(applies(next));
  EXPECT_FALSE(has_layer("a:3"));
  EXPECT_THAT(past_parts(6), ElementsAre("a:6", "layer-a"));
  EXPECT_THAT(changes({0, 9, 99}), ElementsAre("replaced"));

  ASSERT_TRUE(applies({"a", Erase{{"id-a", 7}}}));
  for (const char* key : {"layer-a", "a:6", "second"}) EXPECT_FALSE(has_layer(key)) << key;
}

TEST_P(Stores, ReadsChangesInPages) {
  ASSERT_TRUE(applies(upload("a")) && applies(kept_edit(1, 2)) && applies(kept_edit(2, 5)) &&
              applies(kept_edit(5, 6)));
  EXPECT_THAT(changes({1, 2, 99}), ElementsAre("changes 2", "changes 5"));
  EXPECT_THAT(changes({3, 9, 99}), ElementsAre("changes 5", "changes 6"));
  EXPECT_THAT(changes({1, 9, 1}), ElementsAre("changes 2"));
  EXPECT_THAT(*store_->read_changes("a", "another id", {1, 9, 99}), IsEmpty());
}

// In SQLite, these are merged from the journal, still in it, or too large for it.
TEST_P(Stores, ALongLogOfSmallAndLargeEntriesKeepsItsOrder) {
  ASSERT_TRUE(applies(upload("a")));
  std::vector<std::string> expected;
  for (const int count : {4100, 100}) {
    std::vector<Change> edits;
    for (int i = 0; i < count; ++i) {
      const std::uint64_t from = expected.size() + 1;
      std::string& text =
          std::get<Append>(edits.emplace_back(kept_edit(from, from + 1)).action).entry.changes;
      expected.push_back(text.append(i % 50 == 7 ? 2000 : 0, '.'));
    }
    ASSERT_TRUE(store_->commit(edits));
  }
  EXPECT_EQ(changes({0, 5000, SIZE_MAX}), expected);
  if (store_->durable()) reopen();
  EXPECT_EQ(changes({0, 5000, SIZE_MAX}), expected);
}

TEST_P(Stores, ANewTtlShutsOutRenewalsOfTheOld) {
  Put put = upload("a");
  put.record.ttl = put.lease = 1h;
  ASSERT_TRUE(applies(put));
  Change edit = edit_of("a", 1, 2);
  std::get<Append>(edit.action).lifetime = {1s, -1min};
  ASSERT_TRUE(applies(edit));
  EXPECT_EQ(record("a").ttl, 1s);
  EXPECT_FALSE(applies({"a", Renew{"id-a", 1h, 1h}}));
  EXPECT_THAT(overdue(), ElementsAre("a"));
  EXPECT_TRUE(applies({"a", Renew{"id-a", 1h, 1s}}));
  EXPECT_THAT(overdue(), IsEmpty());
}

TEST_P(Stores, ListsBytewiseInPages) {
  for (const char* name : {"m_1", "m-1", "M", "m", "mz", "mA1", "n"})
    ASSERT_TRUE(applies(upload(name)));
  EXPECT_THAT(listed("", "", 3), ElementsAre("M", "m", "m-1"));
  EXPECT_THAT(listed("m", "", 9), ElementsAre("m", "m-1", "mA1", "m_1", "mz"));
  EXPECT_THAT(listed("m", "m", 2), ElementsAre("m-1", "mA1"));
  EXPECT_THAT(listed("m_", "", 9), ElementsAre("m_1"));
  EXPECT_THAT(listed("m", "n", 9), IsEmpty());

  const auto heads = store_->heads(std::vector<std::string>{"absent", "mz"});
  ASSERT_EQ(heads->size(), 1U);
  EXPECT_EQ(heads->front().head, (Head{"id-mz", 1}));
}

TEST_P(Stores, HugeLegendsEndAListingEarly) {
  for (const char* name : {"a", "b", "c"}) {
    Put put = upload(name);
    put.record.figures.legend.assign(kListedLegendBytes / 2, 'x');
    ASSERT_TRUE(applies(put));
  }
  EXPECT_THAT(listed("", "", 9), ElementsAre("a", "b"));
  EXPECT_TRUE(store_->list("", "", 9)->more);
  EXPECT_FALSE(store_->list("", "a", 2)->more);
  EXPECT_TRUE(store_->list("", "a", 1)->more);
}

TEST_P(Stores, ALeaseRunsOutUnlessItIsRenewed) {
  ASSERT_TRUE(applies(upload("for-ever")));
  for (const char* name : {"idle", "busy"}) {
    Put put = upload(name);
    put.record.ttl = 1s;
    put.lease = -1min;
    ASSERT_TRUE(applies(put));
  }
  EXPECT_THAT(overdue(), UnorderedElementsAre("idle", "busy"));
  EXPECT_FALSE(applies({"idle", Renew{"another id", 1h}}));
  EXPECT_TRUE(applies({"busy", Renew{"id-busy", 1h}}));
  EXPECT_TRUE(applies({"busy", Renew{"id-busy", -1h}}));  // A late renewal shortens nothing.
  EXPECT_THAT(overdue(), ElementsAre("idle"));
  EXPECT_TRUE(record("idle").overdue);
  EXPECT_FALSE(applies({"busy", Erase{{"id-busy", 1}, true}}));
  EXPECT_TRUE(applies({"idle", Erase{{"id-idle", 1}, true}}));
}

TEST_P(Stores, OneOfManyRacingWritersWinsEachVersion) {
  ASSERT_TRUE(applies(upload("a")) && applies(upload("b")));
  constexpr int kVersions = 20;
  std::atomic<int> wins = 0;
  const auto race = [&](const std::string& first, const std::string& second) {
    for (int version = 1; version <= kVersions; ++version) {
      const std::vector changes{edit_of(first, version, version + 1),
                                edit_of(second, version, version + 1)};
      const auto applied = store_->commit(changes);
      ASSERT_TRUE(applied) << applied.error().detail;
      for (const bool won : *applied) wins += won ? 1 : 0;
      const Contents read = contents("a");
      EXPECT_EQ(read.log.size() + 1, read.record.head.version);
    }
  };
  {
    // In opposite orders, which would deadlock if rows were locked as given.
    const std::jthread one(race, "a", "b");
    const std::jthread two(race, "b", "a");
    const std::jthread three(race, "a", "b");
  }
  EXPECT_EQ(wins, 2 * kVersions);
}

const auto kParameterName = [](const auto& test) { return test.param; };
INSTANTIATE_TEST_SUITE_P(All, Stores, testing::Values("memory", "sqlite", "postgres"),
                         kParameterName);

class SqlStores : public Stores {};

TEST_P(SqlStores, AFailureHalfWayLeavesNothing) {
  ASSERT_TRUE(applies(upload("b")));
  sql(std::string("INSERT INTO ") + (folder_.empty() ? "gridpath_log" : "gridpath_large_log") +
      " VALUES ('b', 2, 1, 'in the way', NULL)");
  const std::vector<Change> changes{{"a", upload("a")},
                                    {"b", Append{"id-b", {1, 2, std::string(2000, 'x')}}}};
  EXPECT_FALSE(store_->commit(changes));
  EXPECT_THAT(listed("", "", 9), ElementsAre("b"));
  EXPECT_FALSE(has_layer("layer-a"));
  EXPECT_EQ(record("b").head.version, 1U);
  EXPECT_TRUE(applies(upload("a")));
}

TEST_P(SqlStores, RefusesANewerFormat) {
  store_.reset();
  // SQLite has this only in its write-ahead log, as after a crash.
  sql(folder_.empty() ? "UPDATE gridpath_format SET format = 99" : "PRAGMA user_version = 99");
  EXPECT_THAT(open_store(location_).error().detail, HasSubstr("format 99, which is newer"));
}

INSTANTIATE_TEST_SUITE_P(All, SqlStores, testing::Values("sqlite", "postgres"), kParameterName);

class SharedStores : public Stores {};

TEST_P(SharedStores, AnotherServerHearsOfEachCommit) {
  const std::shared_ptr<Store> other = *open_store(location_);
  std::vector<std::uint64_t> versions;
  std::promise<void> deleted;
  other->follow({.changed = [&](const NamedHead& reported) {
    versions.push_back(reported.head.version);
    if (reported.head == Head{"id-a", 0}) deleted.set_value();
  }});
  ASSERT_TRUE(applies(upload("a")) && applies(edit_of("a", 1, 3)) &&
              applies(compaction_of("a", 3)));
  ASSERT_TRUE(applies({"a", Erase{{"id-a", 3}}}));
  deleted.get_future().wait();
  other->follow({});
  EXPECT_THAT(versions, ElementsAre(1, 3, 0));
}

TEST_P(SharedStores, SaysWhenItMayHaveMissedCommits) {
  std::promise<void> told;
  store_->follow({.may_have_missed = [&] { told.set_value(); }});
  ASSERT_TRUE(applies(upload("a")));
  sql("SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
      "WHERE application_name = 'gridpath' AND pid <> pg_backend_pid()");
  told.get_future().wait();
  store_->follow({});
  EXPECT_TRUE(applies(edit_of("a", 1, 2)));
}

TEST_P(SharedStores, AnEditLockKeepsOtherEditsOut) {
  ASSERT_TRUE(applies(upload("a")) && applies(upload("b")));
  {
    const auto lock = store_->lock_edits("a");
    ASSERT_TRUE(lock);
    Change edit = edit_of("a", 1, 2);
    EXPECT_FALSE(applies(edit));
    EXPECT_TRUE(applies(edit_of("b", 1, 2)));
    edit.holds_lock = true;
    EXPECT_TRUE(applies(edit));
  }
  EXPECT_TRUE(applies(edit_of("a", 2, 3)));
}

INSTANTIATE_TEST_SUITE_P(All, SharedStores, testing::Values("postgres"), kParameterName);

TEST(OpenStore, RefusesAPasswordThatWouldBeTakenForAnAddress) {
  for (const char* url : {"postgresql://me:a@hunter2@/db?host=/no/such/folder",
                          "postgresql://me:hunter2/a@/db?host=/no/such/folder"}) {
    EXPECT_THAT(open_store(url).error().detail, HasSubstr("percent-encoded"));
  }
  EXPECT_THAT(open_store("postgresql://me:a%40b@/db?host=/no/such@folder").error().detail,
              HasSubstr("cannot reach"));
}

TEST(OpenStore, SaysWhatIsWrongButNeverAPassword) {
  const auto refusal = [](std::string_view location) {
    return open_store(location).error().detail;
  };
  EXPECT_THAT(refusal("sqlite:"), HasSubstr("sqlite:FILE"));
  EXPECT_THAT(refusal("sqlite:/no/such/folder/a.db"), HasSubstr("/no/such/folder/a.db"));
  for (const char* url : {"postgersql://me:hunter2@/db", "postgresql://me:hunter2%zz@/db",
                          "postgresql://me:hunter2@/db?host=/no/such/folder"}) {
    EXPECT_THAT(refusal(url), Not(HasSubstr("hunter2")));
  }
}

}  // namespace
}  // namespace gridpath::store
