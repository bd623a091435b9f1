// Keeps a stream's messages about one grid in order where that can be seen: nothing starts until
// the edits sent before it are answered. Other grids are not held up. For one thread.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "server/api/call.hpp"

namespace gridpath::api {

class GridOrder {
 public:
  enum class Kind : std::uint8_t {
    query,      // Holds up nothing.
    edit,       // Goes to the catalog as it starts, so the next edit need not wait for its commit.
    exclusive,  // Holds up everything until it is answered.
  };

  // Calls `start` now, or from a later release().
  void run(const CallPtr& call, Kind kind, std::function<void()> start);

  // Starts what is no longer held up. Call it after a call has been answered.
  void release();

  void clear() { queues_.clear(); }

 private:
  struct Entry {
    CallPtr call;
    Kind kind;
    std::function<void()> start;
  };
  struct Queue {
    std::vector<Entry> running;
    std::deque<Entry> held;
  };

  static void advance(Queue& queue);

  std::map<std::string, Queue> queues_;  // Only for grids with something running.
};

}  // namespace gridpath::api
