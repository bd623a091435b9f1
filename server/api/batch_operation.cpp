// `paths`: many queries on one version. Threads take the next query from a shared counter, so a
// batch of unequal queries still spreads evenly, and each writes the JSON of its own results.
#include <algorithm>
#include <mutex>
#include <set>
#include <vector>

#include "core/query/locate.hpp"
#include "server/api/operations.hpp"
#include "server/api/scheduler.hpp"
#include "server/api/versions.hpp"
#include "server/runtime/log.hpp"

namespace gridpath::api {
namespace {

class Batch : public Job {
 public:
  Batch(CallPtr call, wire::BatchRequest request)
      : Job(std::move(call)), request_(std::move(request)), results_(request_.queries.size()) {}

  const wire::Versioning& versioning() const { return request_.defaults.versioning; }

  // Once the grid is pinned.
  void begin() {
    default_warnings_ = wire::warnings_of(call_->pinned->grid(), request_.defaults.query);
    start();
  }

 private:
  // What one thread has done in one turn.
  struct Tally {
    wire::JsonWriter out;
    Clock::time_point now;
    std::chrono::nanoseconds searching{0};
    std::uint64_t expanded = 0;
    std::set<std::string_view> algorithms;  // Only for the log.
  };

  bool too_large() const { return bytes_ > context_.limits.answer_bytes; }

  std::size_t parts_left() const override {
    if (too_large() || call_->answered()) return 0;
    return results_.size() - std::min<std::size_t>(next_, results_.size());
  }

  // A batch that is refused lets go of its results at once, or it would bring the others down too.
  Progress advance(const Turn& turn) override {
    if (const auto error = run_claimed(call_->claim, [&] { answer_queries(turn); })) {
      call_->fail(*error);
    }
    if (call_->answered() || too_large()) {
      const std::scoped_lock lock(results_mutex_);
      for (std::string& result : results_) std::string().swap(result);
    }
    return parts_left() == 0 ? Progress::finished : Progress::needs_longer;
  }

  void answer_queries(const Turn& turn) {
    Tally tally{call_->writer(), turn.began()};
    while (parts_left() > 0 && !turn.is_over(tally.now)) {
      const std::size_t index = next_++;
      if (index >= results_.size()) break;
      tally.out.clear();
      if (tally.now >= last_start(context_.limits, call_->arrived)) {
        wire::write_answer(tally.out, out_of_time(), call_->provenance({}, tally.now, {}),
                           request_.defaults.query);
      } else if (!answer_query(index, turn, tally)) {
        next_ = index;  // Never in the heavy lane, so no other thread has the batch.
        break;
      }
      std::string result(tally.out.view());
      bytes_ += result.size();
      const std::scoped_lock lock(results_mutex_);
      results_[index].swap(result);
    }

    const std::scoped_lock lock(results_mutex_);
    searching_ += tally.searching;
    expanded_ += tally.expanded;
    algorithms_.merge(tally.algorithms);
  }

  // Writes the result to `tally.out`, or returns false if the query is too long for this turn.
  bool answer_query(std::size_t index, const Turn& turn, Tally& tally) {
    Result<wire::PathRequest> request = wire::read_batch_query(request_, index);
    const Clock::time_point began = tally.now = Clock::now();
    const auto failed = [&](const Error& error) {
      wire::write_failed_query(
          tally.out,
          request ? wire::locate_in_batch(error, call_->fields, request_, index) : error);
      return true;
    };
    if (!request) return failed(request.error());
    if (const auto refusal = check_version(request->versioning)) return failed(*refusal);

    const IndexedGrid& indexed = *call_->pinned->indexed;
    PathQuery& query = request->query;
    if (const auto error = locate(indexed.grid().lattice(), query)) return failed(*error);
    const auto answer =
        turn.attempt({estimate_work(indexed, query), call_->arrived},
                     [&](const QueryContext& budget) { return find_path(indexed, query, budget); });
    tally.now = Clock::now();
    if (!answer) return false;
    if (!*answer) return failed(answer->error());

    const PathAnswer& path = **answer;
    const std::chrono::nanoseconds took = tally.now - began;
    context_.count_path(path, took);
    tally.searching += took;
    tally.expanded += path.stats.expanded;
    if (logged_) tally.algorithms.insert(path.stats.algorithm);
    wire::write_answer(tally.out, path,
                       call_->provenance(took, tally.now, warnings_of(index, query)), query);
    return true;
  }

  wire::Warnings warnings_of(std::size_t index, const PathQuery& query) const {
    if (query.movement.costs.empty()) return {};
    if (!request_.queries[index].has("costs")) return default_warnings_;
    return wire::warnings_of(call_->pinned->grid(), query);
  }

  // A query's own conditions cannot change the batch's version, only refuse it.
  std::optional<Error> check_version(const wire::Versioning& wanted) const {
    const service::GridVersion& grid = *call_->pinned;
    if (auto error = check_at_version(wanted)) return error;
    if (wanted.at_version.value_or(grid.version) != grid.version) {
      return Error{Code::bad_request,
                   "the batch is answered from version " + std::to_string(grid.version) +
                       "; for another, give at_version beside \"queries\"",
                   "/at_version"};
    }
    if (grid.version < wanted.min_version) {
      return Error{Code::version_not_reached,
                   "the batch is answered from version " + std::to_string(grid.version) +
                       "; to wait for a later one, give min_version beside \"queries\"",
                   "/min_version"};
    }
    if (!wanted.if_version && !wanted.if_id) return std::nullopt;
    return service::Precondition{wanted.if_version, wanted.if_id}.check(grid.id, grid.version);
  }

  void finish() override {
    if (call_->answered()) return;
    if (too_large()) return call_->fail(answer_too_large(context_.limits));
    wire::JsonWriter out = call_->writer();
    wire::write_batch(out, results_, expanded_,
                      call_->provenance(searching_, Clock::now(), default_warnings_));
    results_.clear();
    for (const std::string_view algorithm : algorithms_) {
      call_->algorithm.append(call_->algorithm.empty() ? "" : ",").append(algorithm);
    }
    call_->respond_json(out);
  }

  const wire::BatchRequest request_;
  const bool logged_ = log::enabled(log::Level::debug);
  wire::Warnings default_warnings_;
  std::vector<std::string> results_;
  std::atomic<std::size_t> next_{0};
  std::atomic<std::size_t> bytes_{0};

  std::mutex results_mutex_;
  std::chrono::nanoseconds searching_{0};
  std::uint64_t expanded_ = 0;
  std::set<std::string_view> algorithms_;
};

}  // namespace

void run_paths(const CallPtr& call) {
  Result<wire::BatchRequest> request = wire::read_batch(call->fields, call->context.limits.batch);
  if (!request) return call->fail(request.error());
  const auto batch = std::make_shared<Batch>(call, std::move(*request));
  with_grid(call, batch->versioning(), [batch] { batch->begin(); });
}

}  // namespace gridpath::api
