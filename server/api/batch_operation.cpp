// `paths`: many queries on one version. Threads take the next query from a shared counter, so a
// batch of unequal queries still spreads evenly, and each writes the JSON of its own results.
#include <algorithm>
#include <mutex>
#include <vector>

#include "server/api/operations.hpp"
#include "server/api/placement.hpp"
#include "server/api/versions.hpp"

namespace gridpath::api {
namespace {

// A batch as small as a match's tick starts on the thread that read it, for this long at most.
// Any longer, and one I/O thread would do the searching of every match while the workers idle.
constexpr std::size_t kInlineQueries = 32;
constexpr std::chrono::microseconds kInlineTime{30};

// A batch up to this size gets a turn in the quick lane before it is spread.
constexpr std::size_t kQuickQueries = 128;

// Between two turns of a spread batch, other clients get theirs.
constexpr std::chrono::microseconds kSpreadTurn{500};

class Batch : public std::enable_shared_from_this<Batch> {
 public:
  Batch(CallPtr call, wire::BatchRequest request)
      : call_(std::move(call)), request_(std::move(request)), results_(request_.queries.size()) {}

  const wire::Versioning& versioning() const { return request_.defaults.versioning; }

  void start() {
    if (results_.size() <= kInlineQueries && call_->request_bytes <= kInlineBytes) {
      take_turn(Place::at_once, Clock::now() + kInlineTime);
    }
    if (complete()) return finish();
    if (results_.size() > kQuickQueries) return spread();
    call_->continue_in(Lane::quick, [self = shared_from_this()] {
      self->take_turn(Place::quick, Clock::now() + kQuickTime);
      self->go_on();
    });
  }

 private:
  // In the first two places one thread has the batch, and may leave a query for the next place.
  enum class Place : std::uint8_t { at_once, quick, spread };

  // What one thread has done in one turn.
  struct Turn {
    Place place;
    Clock::time_point until;
    wire::JsonWriter out;
    Clock::time_point now = Clock::now();
    std::chrono::nanoseconds searching{0};
    std::uint64_t expanded = 0;
  };

  bool too_large() const { return bytes_ > call_->context.limits.answer_bytes; }
  bool complete() const { return next_ >= results_.size() || too_large() || call_->answered(); }
  void go_on() { complete() ? finish() : spread(); }

  // How many turns the rest will need is unknown. A spare turn costs little, and too few mean only
  // another round, which takes this one's place in the queue and so is not refused.
  void spread() {
    service::SearchPool& pool = call_->context.pool;
    const std::size_t left = results_.size() - next_;
    const std::size_t turns = std::min(left, std::size_t{8} * pool.threads() + left / 64);
    const auto self = shared_from_this();
    waiting_since_ = Clock::now();
    const bool queued = pool.spread(
        call_->client, Lane::heavy, turns, [self](std::size_t) { self->take_spread_turn(); },
        [self] { self->call_->guard([&] { self->go_on(); }); });
    if (!queued) call_->fail(overloaded());
  }

  void take_spread_turn() {
    if (complete()) return;
    std::call_once(first_spread_turn_, [this] {
      const auto waited = Clock::now() - waiting_since_;
      call_->queued += waited;
      call_->context.metrics.observe_queue(waited);
    });
    call_->guard([this] { take_turn(Place::spread, Clock::now() + kSpreadTurn); });
  }

  void take_turn(Place place, Clock::time_point until) {
    Turn turn{place, until, call_->writer()};
    do {
      const std::size_t index = next_++;
      if (index >= results_.size()) break;
      turn.out.clear();
      if (!answer_query(index, turn)) {
        next_ = index;
        break;
      }
      results_[index] = turn.out.view();
      bytes_ += results_[index].size();
    } while (turn.now < until && !too_large());

    const std::scoped_lock lock(totals_mutex_);
    searching_ += turn.searching;
    expanded_ += turn.expanded;
    charge_.set(bytes_);
  }

  // Writes the result to `turn.out`, or returns false if the query is too long for this place.
  bool answer_query(std::size_t index, Turn& turn) {
    const Result<wire::PathRequest> request = wire::read_batch_query(request_, index);
    if (!request) {
      wire::write_failed_query(turn.out, request.error());
      turn.now = Clock::now();
      return true;
    }

    const Clock::time_point began = Clock::now();
    const std::optional<Result<PathAnswer>> answer = search(*request, turn, began);
    turn.now = Clock::now();
    if (!answer) return false;
    if (!*answer) {
      wire::write_failed_query(
          turn.out, wire::locate_in_batch(answer->error(), call_->fields, request_, index));
      return true;
    }

    const PathAnswer& path = **answer;
    const std::chrono::nanoseconds took = turn.now - began;
    count_path(call_->context, path, took);
    turn.searching += took;
    turn.expanded += path.stats.expanded;
    wire::write_answer(turn.out, path, call_->provenance(took, turn.now), request->query.trace > 0);
    return true;
  }

  // Each search has the whole time limit to itself.
  std::optional<Result<PathAnswer>> search(const wire::PathRequest& request, const Turn& turn,
                                           Clock::time_point now) const {
    if (std::optional<Error> refusal = check_version(request.versioning))
      return std::move(*refusal);
    const IndexedGrid& indexed = *call_->pinned->indexed;
    QueryContext allowed =
        query_context(call_->context, *call_->client, now + call_->context.limits.search);
    if (turn.place == Place::at_once) return try_quick_path(indexed, request.query, allowed);
    if (turn.place == Place::spread) return find_path(indexed, request.query, allowed);

    if (may_derive_much(indexed.grid(), request.query.movement)) return std::nullopt;
    allowed.deadline.at = std::min(allowed.deadline.at, turn.until);
    Result<PathAnswer> answer = find_path(indexed, request.query, allowed);
    if (cut_short(answer, allowed)) return std::nullopt;
    return answer;
  }

  // A query's own conditions cannot change the batch's version, only refuse it.
  std::optional<Error> check_version(const wire::Versioning& wanted) const {
    const service::GridVersion& grid = *call_->pinned;
    if (grid.version < wanted.min_version) {
      return Error{Code::version_not_reached,
                   "the batch is answered from version " + std::to_string(grid.version) +
                       "; to wait for a later one, give min_version beside \"queries\"",
                   "/min_version"};
    }
    if (!wanted.if_version && !wanted.if_id) return std::nullopt;
    return service::Precondition{wanted.if_version, wanted.if_id}.check(grid.id, grid.version);
  }

  void finish() {
    if (call_->answered()) return;
    if (too_large()) return call_->fail(answer_too_large(call_->context.limits));
    wire::JsonWriter out = call_->writer();
    wire::write_batch(out, results_, expanded_, call_->provenance(searching_, Clock::now()));
    results_.clear();
    call_->respond_json(out);
  }

  const CallPtr call_;
  const wire::BatchRequest request_;
  std::vector<std::string> results_;
  std::atomic<std::size_t> next_{0};
  std::atomic<std::size_t> bytes_{0};
  Clock::time_point waiting_since_;
  std::once_flag first_spread_turn_;

  std::mutex totals_mutex_;
  std::chrono::nanoseconds searching_{0};
  std::uint64_t expanded_ = 0;
  MemoryCharge charge_{MemoryUse::scratch};
};

}  // namespace

void run_paths(const CallPtr& call) {
  Result<wire::BatchRequest> request = wire::read_batch(call->fields, call->context.limits.batch);
  if (!request) return call->fail(request.error());
  const auto batch = std::make_shared<Batch>(call, std::move(*request));
  with_grid(call, batch->versioning(), [batch] { batch->start(); });
}

}  // namespace gridpath::api
