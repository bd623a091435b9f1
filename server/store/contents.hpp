// How a store gathers what read() and read_past() return, whatever it keeps things in.
#pragma once

#include <optional>
#include <string>

#include "server/store/store.hpp"

namespace gridpath::store {

enum class WithChanges : bool { no, yes };

// The rows of one grid, all as they were at one moment.
class GridRows {
 public:
  virtual ~GridRows() = default;

  virtual std::optional<Layer> layer(const std::string& key) = 0;

  // The entries that end after `after`, and no later than `until`.
  virtual std::vector<LogEntry> log(std::uint64_t after, std::uint64_t until, WithChanges) = 0;

  // The first entry that ends after `version`, with its changes.
  virtual std::optional<LogEntry> entry_after(std::uint64_t version) = 0;

  // Of the earlier checkpoints, the last that is no later than `version`.
  virtual std::optional<PastCheckpoint> checkpoint_for(std::uint64_t version) = 0;
};

Contents gather_contents(Record record, const Known& known, GridRows& rows);
PastContents gather_past(Record record, std::uint64_t version, const Known& known, GridRows& rows);

}  // namespace gridpath::store
