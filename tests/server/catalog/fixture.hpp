// A catalog that can be called as if it were synchronous, on a store that a test can hold up or
// break.
#pragma once

#include <gmock/gmock.h>

#include <atomic>
#include <future>
#include <mutex>
#include <thread>

#include "server/catalog/catalog.hpp"
#include "server/store/backends.hpp"
#include "tests/support/sketch.hpp"

namespace gridpath::service {

// Claims to be durable, so that grids may be evicted to it. It never notifies.
class PuppetStore final : public store::Store {
 public:
  std::mutex gate;  // Commits wait for it.
  std::atomic<int> commits_begun = 0;
  std::atomic<bool> is_shared = false;
  std::atomic<bool> down = false;
  std::atomic<bool> full_for_uploads = false;
  std::atomic<std::size_t> layer_bytes = 0;
  std::function<void(store::Contents&)> damage;

  Result<std::vector<bool>> commit(std::span<const store::Change> changes) override {
    ++commits_begun;
    const std::lock_guard lock(gate);
    if (down) return Error{Code::store_unavailable, "down"};
    for (const store::Change& change : changes) {
      const auto* put = std::get_if<store::Put>(&change.action);
      if (put != nullptr && full_for_uploads) return Error{Code::out_of_space, "full"};
      if (put != nullptr && put->layer) layer_bytes += put->layer->data.size();
    }
    return real_->commit(changes);
  }
  Result<std::optional<store::Contents>> read(const std::string& name,
                                              const store::Known& known) override {
    if (down) return Error{Code::store_unavailable, "down"};
    auto contents = real_->read(name, known);
    if (damage && *contents) damage(**contents);
    return contents;
  }
  Result<std::optional<store::PastContents>> read_past(const std::string& name,
                                                       std::uint64_t version,
                                                       const store::Known& known) override {
    if (down) return Error{Code::store_unavailable, "down"};
    auto past = real_->read_past(name, version, known);
    if (damage && *past) damage(**past);
    return past;
  }
  Result<std::vector<store::LogEntry>> read_changes(const std::string& name, const std::string& id,
                                                    const store::LogPage& page) override {
    if (down) return Error{Code::store_unavailable, "down"};
    return real_->read_changes(name, id, page);
  }
  Result<std::optional<store::Record>> find(const std::string& name) override {
    return real_->find(name);
  }
  Result<store::Listing> list(const std::string& prefix, const std::string& after,
                              std::size_t limit) override {
    return real_->list(prefix, after, limit);
  }
  Result<std::vector<store::NamedHead>> heads(std::span<const std::string> names) override {
    return real_->heads(names);
  }
  Result<std::vector<store::NamedHead>> overdue(std::size_t limit) override {
    return real_->overdue(limit);
  }
  Result<std::optional<int>> layer_depth(const std::string& key) override {
    return real_->layer_depth(key);
  }
  bool shared() const override { return is_shared; }

 private:
  std::shared_ptr<Store> real_ = store::open_memory();
};

// The answer to one call, which may not have come yet.
template <class T>
class Pending {
 public:
  Done<T> done() const {
    return [promise = promise_](Result<T> result) { promise->set_value(std::move(result)); };
  }
  bool answered() const {
    return future_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }
  Result<T> get() const { return future_.get(); }

 private:
  std::shared_ptr<std::promise<Result<T>>> promise_ = std::make_shared<std::promise<Result<T>>>();
  std::shared_future<Result<T>> future_ = promise_->get_future();
};

template <class T>
std::optional<Code> code_of(const Result<T>& result) {
  return result ? std::nullopt : std::optional(result.error().code);
}

// Gives up only on a hang.
inline bool eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 60'000; ++tries) {
    if (condition()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return false;
}

inline GridPtr open_ground(int width, int height) {
  return test::grid_of({width, height, std::vector<double>(width * height, 1)});
}

inline EditRequest paint(Point at, const std::string& to = "wall") {
  return {.edits = {.edits = {{{at.x, at.y, 1, 1}, to}}}};
}

inline const PutOptions kUnindexed{.settings = {.index = false}};

class CatalogTest : public testing::Test {
 protected:
  void SetUp() override { restart(); }

  void restart() {
    catalog_.reset();
    catalog_ = std::make_unique<Catalog>(store_, options_);
  }

  Result<PutResult> put(const std::string& name, GridPtr grid, PutOptions options = kUnindexed) {
    const Pending<PutResult> answer;
    catalog_->put(name, std::move(grid), std::move(options), answer.done());
    return answer.get();
  }

  Result<PutResult> fork(const std::string& name, ForkSource source, PutOptions options = {}) {
    const Pending<PutResult> answer;
    catalog_->fork(name, std::move(source), std::move(options), answer.done());
    return answer.get();
  }

  Pending<EditResult> begin_edit(const std::string& name, EditRequest request,
                                 Catalog* replica = nullptr) {
    Pending<EditResult> answer;
    (replica != nullptr ? *replica : *catalog_).edit(name, std::move(request), answer.done());
    return answer;
  }

  Result<EditResult> edit(const std::string& name, EditRequest request) {
    return begin_edit(name, std::move(request)).get();
  }

  Result<std::monostate> remove(const std::string& name, Precondition precondition = {}) {
    const Pending<std::monostate> answer;
    catalog_->remove(name, std::move(precondition), answer.done());
    return answer.get();
  }

  Result<GridVersionPtr> acquire(const std::string& name, const Wanted& wanted = {}) {
    const Pending<GridVersionPtr> answer;
    catalog_->acquire(name, wanted, answer.done());
    return answer.get();
  }

  Result<GridPage> list(ListQuery query = {}) {
    const Pending<GridPage> answer;
    catalog_->list(std::move(query), answer.done());
    return answer.get();
  }

  std::vector<double> cells(const std::string& name) {
    return test::field_of((*acquire(name))->grid()).costs;
  }

  std::shared_ptr<PuppetStore> store_ = std::make_shared<PuppetStore>();
  MemoryBudget no_memory_{0};
  CatalogOptions options_;
  std::unique_ptr<Catalog> catalog_;
};

}  // namespace gridpath::service
