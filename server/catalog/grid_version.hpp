// One version of a named grid, and what requests say about which version they mean.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/query/indexed_grid.hpp"
#include "proto/text/error.hpp"
#include "server/store/store.hpp"

namespace gridpath::service {

class UndoLog;

// How a grid is kept. A replacement brings its own, and an edit may change the ttl.
struct GridSettings {
  bool persist = true;
  bool index = true;
  std::chrono::milliseconds ttl{0};      // Zero keeps the grid for ever.
  std::optional<std::uint64_t> history;  // Past versions to keep; nothing is the catalog's default.
};

// Immutable. Holding one keeps its cells alive, whatever happens to the name meanwhile.
struct GridVersion {
  std::string name;
  std::string id;  // Sixteen hexadecimal digits.
  std::uint64_t version = 0;
  GridSettings settings;
  IndexedGridPtr indexed;

  // The grid as it was uploaded or forked, and where the store has that.
  GridPtr original;
  std::uint64_t original_version = 0;
  std::string original_layer;

  std::uint64_t oldest_version = 0;                  // That its history allows; see oldest_kept().
  std::shared_ptr<const store::Origin> forked_from;  // Or null.
  std::shared_ptr<UndoLog> undo_log;                 // Shared with the versions around it.

  const Grid& grid() const { return indexed->grid(); }

  // The cells of the next version. The first edit leaves the lineage that forks share.
  IndexedGridPtr edited_to(GridPtr next) const {
    return indexed->grid_ptr() == original ? indexed->branch(std::move(next))
                                           : indexed->next(std::move(next));
  }
  bool edited() const { return version != original_version; }
};
using GridVersionPtr = std::shared_ptr<const GridVersion>;

// What a client is told about a grid, which need not be in memory.
struct GridSummary {
  std::string name;
  std::string id;
  std::uint64_t version = 0;
  std::int32_t width = 0;
  std::int32_t height = 0;
  Diagonal diagonal = Diagonal::never;
  std::shared_ptr<const Legend> legend;  // Null for a grid that is not in memory.
  std::uint64_t open_cells = 0;
  std::string_view index = "none";  // Or "building" or "ready".
  std::size_t memory_bytes = 0;     // With its index, and as if it shared nothing.
  GridSettings settings;
  std::string stored_legend;  // Decoded, a page of these could take fifty times the memory.
  Geometry geometry;          // `height` is that of one floor.
  std::size_t link_count = 0;
  std::size_t barrier_count = 0;
  GridPtr grid;  // For its links and barriers. Null if it has neither, and in a listing.
  std::uint64_t oldest_version = 0;
  std::shared_ptr<const store::Origin> forked_from;

  // The legend, wherever it is; and roughly the bytes that it will take as JSON.
  std::shared_ptr<const Legend> whole_legend() const;
  std::size_t legend_bytes() const;
};

struct Precondition {
  std::optional<std::uint64_t> if_version;
  std::optional<std::string> if_id;
  bool must_exist = false;      // If-Match: *
  bool must_not_exist = false;  // If-None-Match: *

  // version_mismatch, or nothing, for a grid that exists and for one that does not.
  std::optional<Error> check(std::string_view id, std::uint64_t version) const;
  std::optional<Error> check_absent() const;
};

// bad_request, or nothing if `name` may name a grid.
std::optional<Error> check_grid_name(std::string_view name);

Error grid_not_found(std::string_view name);

// A grid that is not stored has only the versions that its undo log still reaches.
std::uint64_t oldest_kept(const GridVersion& grid);

// version_gone or version_not_reached, pointing at `field`; or nothing if the version is kept.
std::optional<Error> check_kept(const GridVersion& grid, std::uint64_t version, std::string field);
Error version_gone(std::uint64_t version, std::uint64_t oldest, std::string field);

}  // namespace gridpath::service
