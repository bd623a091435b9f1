// What /metrics reports, in Prometheus's text format. Recording takes no lock and is safe on any
// thread. Label values must come from a small fixed set: never a grid's name or a user's text.
//
// This is not prometheus-cpp, because that finds a labelled counter by building and hashing a map
// of strings under the family's mutex, and every thread counts every path, some of a microsecond.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath::service {

class MemoryBudget;
class SearchPool;

// Durations, in buckets from 10 microseconds to 10 seconds.
class Histogram {
 public:
  void observe(std::chrono::nanoseconds duration);
  void render(std::string_view name, std::string_view help, std::string& out) const;

 private:
  static constexpr std::array<std::int64_t, 13> kBoundsUs{
      10,     30,      100,     300,       1'000,     3'000,     10'000,
      30'000, 100'000, 300'000, 1'000'000, 3'000'000, 10'000'000};

  std::array<std::atomic<std::uint64_t>, kBoundsUs.size() + 1> counts_{};
  std::atomic<std::int64_t> total_ns_{0};
};

// A counter for each pair of label values that has been seen.
class CounterFamily {
 public:
  CounterFamily(std::string_view first_label, std::string_view second_label)
      : labels_{first_label, second_label} {}

  void add(std::string_view first, std::string_view second);
  void render(std::string_view name, std::string_view help, std::string& out) const;

 private:
  struct Series {
    std::array<std::string, 2> values;
    std::atomic<std::uint64_t> count{0};
  };
  Series* find(std::string_view first, std::string_view second);

  const std::array<std::string_view, 2> labels_;
  std::array<Series, 512> series_;  // Only appended to, so readers need no lock.
  std::atomic<std::size_t> size_{0};
  std::mutex append_mutex_;
};

class Metrics {
 public:
  // One HTTP request or stream message, by its operation's name and its HTTP status.
  void count_request(std::string_view operation, int status, std::chrono::nanoseconds duration);

  // One path, alone or in a batch, by `stats.algorithm` and `status`.
  void count_path(std::string_view algorithm, std::string_view status,
                  std::chrono::nanoseconds search_time);

  // The time that one job waited for a worker.
  void observe_queue(std::chrono::nanoseconds wait) { queue_time_.observe(wait); }

  // Adds a value that is read at each scrape. `series` is a name with any labels, as in
  // `gridpath_memory_bytes{use="grids"}`; add those of one name together. A name that ends in
  // `_total` is a counter, and any other a gauge.
  void expose(std::string series, std::string help, std::function<double()> read);
  void expose(const SearchPool& pool);
  void expose(const MemoryBudget& budget);

  // The body of /metrics, of type kContentType.
  std::string render() const;
  static constexpr std::string_view kContentType = "text/plain; version=0.0.4; charset=utf-8";

 private:
  struct Reading {
    std::string series;
    std::string help;
    std::function<double()> read;
  };

  CounterFamily requests_{"operation", "status"};
  CounterFamily paths_{"algorithm", "status"};
  Histogram request_time_;
  Histogram queue_time_;
  Histogram search_time_;
  mutable std::mutex readings_mutex_;
  std::vector<Reading> readings_;
};

}  // namespace gridpath::service
