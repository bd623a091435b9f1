#include "server/api/outbox.hpp"

#include <utility>

namespace gridpath::api {

void Outbox::expect(std::size_t request_bytes) {
  const std::scoped_lock lock(mutex_);
  ++unanswered_;
  unanswered_bytes_ += request_bytes;
}

void Outbox::answer(std::size_t request_bytes, std::string message) {
  const std::scoped_lock lock(mutex_);
  --unanswered_;
  unanswered_bytes_ -= request_bytes;
  push({std::move(message), ""});
}

// The new event goes to the back, so that it follows any answer with an older route.
void Outbox::event(const std::string& watch, std::string message) {
  const std::scoped_lock lock(mutex_);
  if (const auto older = events_.find(watch); older != events_.end()) remove(older->second);
  push({std::move(message), watch});
}

void Outbox::send(std::string message) {
  const std::scoped_lock lock(mutex_);
  push({std::move(message), ""});
}

bool Outbox::is_drained() const {
  constexpr std::size_t kFewBytes = std::size_t{16} << 10;
  const std::scoped_lock lock(mutex_);
  return waiting_bytes_ < kFewBytes && !closing_;
}

void Outbox::push(Waiting waiting) {
  if (!wake_ || closing_) return;
  if (waiting_bytes_ > max_bytes_) {
    constexpr std::uint16_t kTryAgainLater = 1013;
    discard_all();
    closing_ = {kTryAgainLater, "slow reader: too many messages are waiting to be sent"};
  } else {
    // The writer leaves room to spare, which the bound would not see.
    if (!waiting_.empty() && waiting.message.size() < 4096) waiting.message.shrink_to_fit();
    waiting_bytes_ += waiting.message.size();
    const auto placed = waiting_.insert(waiting_.end(), std::move(waiting));
    if (!placed->watch.empty()) events_[placed->watch] = placed;
  }
  wake_();
}

std::string Outbox::remove(std::list<Waiting>::iterator waiting) {
  std::string message = std::move(waiting->message);
  waiting_bytes_ -= message.size();
  events_.erase(waiting->watch);
  waiting_.erase(waiting);
  return message;
}

void Outbox::discard_all() {
  events_.clear();
  waiting_.clear();
  waiting_bytes_ = 0;
}

void Outbox::end_with(StreamClose reason) {
  const std::scoped_lock lock(mutex_);
  if (!closing_) closing_ = std::move(reason);
  if (wake_) wake_();
}

void Outbox::wake() {
  const std::scoped_lock lock(mutex_);
  if (wake_) wake_();
}

void Outbox::close() {
  std::function<void()> dropped;  // Destroyed outside the lock: it may own the connection.
  const std::scoped_lock lock(mutex_);
  dropped.swap(wake_);
  discard_all();
}

std::optional<std::string> Outbox::take() {
  const std::scoped_lock lock(mutex_);
  if (waiting_.empty()) return std::nullopt;
  const bool was_full = waiting_bytes_ >= kMaxBacklogBytes;
  std::string message = remove(waiting_.begin());
  if (was_full && waiting_bytes_ < kMaxBacklogBytes) wake_();
  return message;
}

bool Outbox::has_room(bool short_of_memory) const {
  constexpr std::size_t kFewMessages = 16;
  const std::scoped_lock lock(mutex_);
  if (short_of_memory && unanswered_ + waiting_.size() >= kFewMessages) return false;
  return !closing_ && unanswered_ < kMaxUnanswered && unanswered_bytes_ < kMaxBacklogBytes &&
         waiting_bytes_ < kMaxBacklogBytes;
}

bool Outbox::idle() const {
  const std::scoped_lock lock(mutex_);
  return unanswered_ == 0 && waiting_.empty();
}

std::optional<StreamClose> Outbox::closing() const {
  const std::scoped_lock lock(mutex_);
  return closing_;
}

}  // namespace gridpath::api
