#include "server/api/scheduler.hpp"

#include <algorithm>
#include <array>

#include "core/query/unit/unit_grid.hpp"

namespace gridpath::api {
namespace {

using std::chrono::microseconds;

struct Allowance {
  Work work;               // For one computation.
  microseconds turn;       // For a run of them. Only in the quick lane is it a deadline too.
  std::size_t most_parts;  // A job with more does not start here.
};

// By Place. Were the caller's turn any longer, one I/O thread would do the searching of every match
// while the workers idle. The heavy lane's is short so that a batch often gives way to others.
constexpr std::array<Allowance, 3> kAllowances{{
    {{40'000, 40'000}, microseconds(30), 32},
    {{Work::kUnbounded, 3'000'000}, microseconds(3000), 128},
    {{Work::kUnbounded, Work::kUnbounded}, microseconds(500), SIZE_MAX},
}};

const Allowance& allowance_in(Place place) { return kAllowances[static_cast<std::size_t>(place)]; }

}  // namespace

Turn::Turn(const Context& context, const service::Client& client, Place place,
           Clock::time_point began)
    : context_(context),
      client_(client),
      place_(place),
      began_(began),
      until_(began + allowance_in(place).turn) {}

QueryContext Turn::budget_for(const Demand& demand) const {
  Clock::time_point deadline = demand.since + context_.limits.search;
  if (place_ == Place::quick) deadline = std::min(deadline, until_);
  // Items that alone would fill the limit leave no room for the rest of the answer.
  return {.deadline = {deadline, &client_.gone},
          .cache = &context_.cache,
          .max_items = (context_.limits.answer_bytes - 1) / demand.item_bytes,
          .max_work = allowance_in(place_).work,
          .on_underived = &context_.derive_later};
}

bool Turn::is_for_want_of_budget(const EngineError& error) const {
  return error.kind == ErrorKind::over_budget ||
         (error.kind == ErrorKind::timeout && place_ == Place::quick);
}

void Job::start() {
  const bool small = parts_left() <= allowance_in(Place::caller).most_parts &&
                     call_->request_bytes <= kInlineBytes;
  if (!small) return enqueue();
  take_turn(Place::caller);
}

void Job::enqueue(Place place) {
  const heap::Unrefused whole;
  if (place == Place::quick && !suits_quick_lane()) place = Place::heavy;
  bool queued = place == Place::heavy && parts_left() > 1 ? spread() : submit(place);
  if (!queued && !call_ && place == Place::quick) queued = submit(Place::heavy);
  if (!queued) refuse(overloaded());
}

bool Job::suits_quick_lane() const {
  const Allowance& quick = allowance_in(Place::quick);
  if (!work_) return parts_left() <= quick.most_parts;
  // Under a flood of long searches, trying each briefly first would waste much of the pool.
  if (client_->runs_long && context_.pool.queued(Lane::heavy) > 0) return false;
  return work_->uninterrupted <= quick.work.uninterrupted;
}

bool Job::submit(Place place) {
  auto work = [self = shared_from_this(), place, since = Clock::now()] {
    if (!self->call_) {
      service::Claim claim(self->context_.memory, service::Purpose::query);
      if (const auto error = run_claimed(claim, [&] { self->take_turn(place); }))
        self->refuse(*error);
      return;
    }
    self->call_->count_wait(since);
    self->call_->guard([&] { self->take_turn(place); });
  };
  return context_.pool.submit(client_, place == Place::quick ? Lane::quick : Lane::heavy,
                              std::move(work), due());
}

void Job::take_turn(Place place) {
  const Turn turn(context_, *client_, place);
  const Progress progress = advance(turn);
  if (work_) {
    client_->runs_long = progress != Progress::finished ||
                         Clock::now() - turn.began() > allowance_in(Place::quick).turn;
  }
  if (progress == Progress::finished) return finish();
  enqueue(place == Place::caller || progress == Progress::paused ? Place::quick : Place::heavy);
}

// How many turns the parts will need is unknown. A spare turn costs little, and too few mean only
// another round, which takes this one's place in the queue and so is not refused.
bool Job::spread() {
  const std::size_t left = parts_left();
  const std::size_t turns = std::min(left, std::size_t{8} * context_.pool.threads() + left / 64);
  auto turn = [self = shared_from_this(), since = Clock::now()](std::size_t) {
    std::call_once(self->first_spread_turn_, [&] { self->call_->count_wait(since); });
    self->call_->guard([&] { self->advance(Turn(self->context_, *self->client_, Place::heavy)); });
  };
  auto round_done = [self = shared_from_this()] {
    self->call_->guard(
        [&] { self->parts_left() == 0 ? self->finish() : self->enqueue(Place::heavy); });
  };
  return context_.pool.spread(client_, Lane::heavy, turns, std::move(turn), std::move(round_done),
                              due());
}

std::function<void(const GridPtr&, const Movement&)> background_deriver(Context& context) {
  return [&context, client = std::make_shared<service::Client>(),
          busy = std::make_shared<std::atomic<bool>>()](const GridPtr& grid,
                                                        const Movement& movement) {
    const Movement lasting = movement.lasting();
    const heap::Unrefused whole;
    if (lasting.changes_no_cell() || busy->exchange(true)) return;
    const auto derive = [&context, busy, grid, lasting] {
      const QueryContext budget{{Clock::now() + context.limits.search}, &context.cache};
      service::Claim claim(context.memory, service::Purpose::query);
      run_claimed(claim, [&] { static_cast<void>(unit_grid_for(grid, lasting, {}, budget)); });
      *busy = false;
    };
    if (!context.pool.submit(client, Lane::heavy, derive)) *busy = false;
  };
}

}  // namespace gridpath::api
