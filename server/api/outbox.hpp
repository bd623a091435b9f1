// What a stream has yet to send, and how much it has yet to answer. Safe on any thread.
#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "server/api/api.hpp"

namespace gridpath::api {

class Outbox {
 public:
  // Past any of these the stream stops reading, which slows the sender and costs nobody else.
  static constexpr std::size_t kMaxUnanswered = 256;
  static constexpr std::size_t kMaxBacklogBytes = std::size_t{16} << 20;

  // Answers that were under way can still pile up; past `max_bytes` the stream is closed.
  Outbox(std::size_t max_bytes, std::function<void()> wake)
      : max_bytes_(max_bytes), wake_(std::move(wake)) {}

  // Each message that is expected gets one answer.
  void expect(std::size_t request_bytes);
  void answer(std::size_t request_bytes, std::string message);

  // Replaces any event of the same watch that is still waiting: a slow reader gets the latest.
  void event(const std::string& watch, std::string message);

  // An event that nothing may replace. Its sender holds back unless is_drained().
  void send(std::string message);
  bool is_drained() const;

  // Takes no more messages. Those that are waiting are still sent.
  void end_with(StreamClose reason);

  void wake();
  void close();  // No wake follows.

  std::optional<std::string> take();

  // When memory is short, a stream that has any backlog to speak of must send that first.
  bool has_room(bool short_of_memory = false) const;
  bool idle() const;
  std::optional<StreamClose> closing() const;

 private:
  struct Waiting {
    std::string message;
    std::string watch;  // Empty for what cannot be replaced.
  };

  void push(Waiting waiting);
  std::string remove(std::list<Waiting>::iterator waiting);
  void discard_all();

  const std::size_t max_bytes_;
  mutable std::mutex mutex_;
  std::function<void()> wake_;
  std::list<Waiting> waiting_;
  std::map<std::string, std::list<Waiting>::iterator> events_;
  std::size_t waiting_bytes_ = 0;
  std::size_t unanswered_ = 0;
  std::size_t unanswered_bytes_ = 0;
  std::optional<StreamClose> closing_;
};

}  // namespace gridpath::api
