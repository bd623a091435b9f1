// The flow fields that the query cache holds for one set of goals and one movement, on any version.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/query/query.hpp"
#include "core/search/flow.hpp"

namespace gridpath {

// Under which the cache keeps a snapshot, for fields that are to be repaired from it.
std::string snapshot_key(std::uint64_t serial);

struct KeptFlow {
  Flow flow;               // Of the whole grid, or of the last rect that was asked for.
  std::uint64_t work = 0;  // The cells expanded for this version's rects so far.
  MemoryCharge charge{MemoryUse::caches, flow.memory_bytes()};
};
using KeptFlowPtr = std::shared_ptr<const KeptFlow>;

class FlowCache {
 public:
  // `cache` may be null. `goals` are in reading order.
  FlowCache(QueryCache* cache, GridPtr grid, std::span<const Point> goals,
            const Movement& movement);

  KeptFlowPtr find() const;
  void put(const KeptFlowPtr& field) const;

  struct Earlier {
    GridPtr grid;
    KeptFlowPtr field;
  };

  // The whole field of the grid's nearest ancestor that has one. Going by ancestry keeps forks
  // that share their goals from being offered each other's fields.
  std::optional<Earlier> find_earlier(bool with_distances) const;

 private:
  std::string field_key(std::uint64_t serial) const;

  QueryCache* cache_;
  GridPtr grid_;
  std::string query_key_;
};

}  // namespace gridpath
