// A least-recently-used cache bounded by bytes. Values are freed outside the lock.
#include "core/query/query_cache.hpp"

#include <iterator>
#include <utility>

namespace gridpath {

bool QueryCache::put(std::string key, std::shared_ptr<const void> value, std::size_t bytes) {
  bytes += key.size() + 2 * sizeof(Entry);
  if (bytes > capacity_) return false;

  Entries added;
  added.push_front({std::move(key), std::move(value), bytes});
  const std::string_view name = added.front().key;

  Entries evicted;
  const std::lock_guard lock(mutex_);
  if (const auto old = by_key_.find(name); old != by_key_.end()) evict(old->second, evicted);
  while (bytes_ + bytes > capacity_) evict(std::prev(entries_.end()), evicted);
  by_key_.emplace(name, added.begin());  // The last step that can fail.
  entries_.splice(entries_.begin(), added);
  bytes_ += bytes;
  return true;
}

void QueryCache::clear() {
  Entries evicted;
  const std::lock_guard lock(mutex_);
  by_key_.clear();
  evicted.swap(entries_);
  bytes_ = 0;
}

std::size_t QueryCache::bytes() const {
  const std::lock_guard lock(mutex_);
  return bytes_;
}

std::shared_ptr<const void> QueryCache::find_any(const std::string& key, bool is_use) {
  const std::lock_guard lock(mutex_);
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return nullptr;
  if (is_use) entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->value;
}

void QueryCache::evict(Entries::iterator entry, Entries& into) {
  bytes_ -= entry->bytes;
  by_key_.erase(entry->key);
  into.splice(into.end(), entries_, entry);
}

}  // namespace gridpath
