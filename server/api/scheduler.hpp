// Decides where a query runs, and with what budget. Nobody can tell beforehand how long a search
// will take, so work is tried in each place that its estimate fits, and starts again in the next
// when it runs out of budget. An operation says only what it computes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>

#include "core/query/path/path.hpp"
#include "server/api/call.hpp"

namespace gridpath::api {

enum class Place : std::uint8_t {
  caller,  // The thread that has the request, for tens of microseconds: a hand-over costs as much.
  quick,   // The pool's quick lane, for a few milliseconds.
  heavy,   // Its heavy lane, where work may wait behind long searches.
};

// What the scheduler needs to know of a computation.
struct Demand {
  Work work;                // From the engine's estimate_work().
  Clock::time_point since;  // --max-search counts from here.

  // The fewest bytes that an item of the answer takes, so that the engine can refuse at once what
  // could never fit.
  std::size_t item_bytes = sizeof("[0,0]");
};

// Whether an answer that came after its deadline could have been different with more time.
template <class Answer>
bool depends_on_time(const Answer& /*answer*/) {
  return false;
}
inline bool depends_on_time(const PathAnswer& answer) { return answer.status != PathStatus::found; }

// One thread's stay in one place. It is the only source of a budget for the engine.
class Turn {
 public:
  Turn(const Context& context, const service::Client& client, Place place,
       Clock::time_point began = Clock::now());

  Clock::time_point began() const { return began_; }

  // Whether work of many parts should now give the thread up.
  bool is_over(Clock::time_point now) const { return now >= until_; }

  // Calls `compute` with this place's budget. Nothing means that it needs a later place.
  template <class Compute, class Outcome = std::invoke_result_t<Compute, const QueryContext&>>
  std::optional<Outcome> attempt(const Demand& demand, Compute compute) const {
    const QueryContext budget = budget_for(demand);
    if (!budget.allows(demand.work)) return std::nullopt;
    Outcome outcome = compute(budget);
    const bool cut_short =
        outcome ? place_ == Place::quick && depends_on_time(*outcome) && budget.deadline.passed()
                : is_for_want_of_budget(outcome.error());
    if (cut_short) return std::nullopt;
    return outcome;
  }

 private:
  QueryContext budget_for(const Demand& demand) const;
  bool is_for_want_of_budget(const EngineError& error) const;

  const Context& context_;
  const service::Client& client_;
  Place place_;
  Clock::time_point began_;
  Clock::time_point until_;
};

// Work that goes from turn to turn until it is finished.
class Job : public std::enable_shared_from_this<Job> {
 public:
  enum class Progress : std::uint8_t {
    finished,
    paused,        // Its turn is over, and what comes next may well be short.
    needs_longer,  // What comes next does not fit this place.
  };

  // For a request, which is refused if the lane is full. A job of one computation has `work`.
  explicit Job(CallPtr call, std::optional<Work> work = {})
      : call_(std::move(call)), context_(call_->context), client_(call_->client), work_(work) {}

  // For work that no client could send again, so it takes either lane that has room.
  Job(Context& context, std::shared_ptr<service::Client> client)
      : context_(context), client_(std::move(client)) {}

  virtual ~Job() = default;

  // Starts a request's job, on this thread if it is small.
  void start();

  // Starts in the pool.
  void enqueue() { enqueue(Place::quick); }

 protected:
  // Does what the turn allows. In the heavy lane, the parts of a job run on many threads at once.
  virtual Progress advance(const Turn& turn) = 0;
  virtual std::size_t parts_left() const { return 1; }
  virtual Clock::time_point due() const { return call_->arrived + context_.limits.search; }
  virtual void finish() {}
  virtual void refuse(const Error& error) { call_->fail(error); }

  const CallPtr call_;
  Context& context_;
  const std::shared_ptr<service::Client> client_;

 private:
  void enqueue(Place place);
  bool suits_quick_lane() const;
  bool submit(Place place);
  bool spread();
  void take_turn(Place place);

  const std::optional<Work> work_;
  std::once_flag first_spread_turn_;
};

// Answers a call with one computation: `compute(grid, query, budget)` gives an Expected, and
// `respond(call, query, value, began)` sends its value. A query that fits this thread allocates
// nothing here.
template <class Query, class Compute, class Respond>
void schedule(const CallPtr& call, const Demand& demand, Query query, Compute compute,
              Respond respond) {
  const auto answer = [=](Call& asked, const Query& of, const Turn& turn) {
    const auto outcome = turn.attempt(demand, [&](const QueryContext& budget) {
      return compute(*asked.pinned->indexed, of, budget);
    });
    if (!outcome) return false;
    if (*outcome) {
      asked.algorithm = (*outcome)->stats.algorithm;
      respond(asked, of, **outcome, turn.began());
    } else {
      asked.fail(outcome->error());
    }
    return true;
  };
  if (answer(*call, query, Turn(call->context, *call->client, Place::caller))) return;

  using Answer = decltype(answer);
  class QueryJob : public Job {
   public:
    QueryJob(CallPtr of, Work work, Query asked, Answer attempt)
        : Job(std::move(of), work), query_(std::move(asked)), answer_(std::move(attempt)) {}

   private:
    Progress advance(const Turn& turn) override {
      return answer_(*call_, query_, turn) ? Progress::finished : Progress::needs_longer;
    }

    Query query_;
    Answer answer_;
  };
  std::make_shared<QueryJob>(call, demand.work, std::move(query), answer)->enqueue();
}

// Makes derived grids in the pool, one at a time, for the paths that had no time to.
std::function<void(const GridPtr&, const Movement&)> background_deriver(Context& context);

}  // namespace gridpath::api
