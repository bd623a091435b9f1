// Keeps what queries derive from snapshots (grids for a unit size or a cost table, flow fields),
// dropping the least recently used. One serves a whole process, from any thread. Keys hold a
// snapshot's serial, so nothing in it can be stale.
#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

namespace gridpath {

class QueryCache {
 public:
  explicit QueryCache(std::size_t capacity_bytes) : capacity_(capacity_bytes) {}

  // Null if absent. A key must always be used with the same type.
  template <class T>
  std::shared_ptr<const T> find(const std::string& key) {
    return std::static_pointer_cast<const T>(find_any(key, true));
  }

  // The same, but it does not count as a use: for a value that is about to be superseded.
  template <class T>
  std::shared_ptr<const T> peek(const std::string& key) {
    return std::static_pointer_cast<const T>(find_any(key, false));
  }

  // Replaces any value that the key had. Returns false if the value is too large to keep.
  bool put(std::string key, std::shared_ptr<const void> value, std::size_t bytes);

  void clear();

  // An upper bound: memory that entries share with each other or with live grids counts each time.
  std::size_t bytes() const;

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const void> value;
    std::size_t bytes = 0;
  };
  using Entries = std::list<Entry>;

  std::shared_ptr<const void> find_any(const std::string& key, bool is_use);
  void evict(Entries::iterator entry, Entries& into);

  const std::size_t capacity_;
  mutable std::mutex mutex_;
  Entries entries_;  // The most recently used first.
  std::unordered_map<std::string_view, Entries::iterator> by_key_;
  std::size_t bytes_ = 0;
};

// Appends the bytes of each value to a cache key.
template <class... T>
void append_key(std::string& key, const T&... values) {
  static_assert((std::has_unique_object_representations_v<T> && ...));
  (key.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

}  // namespace gridpath
