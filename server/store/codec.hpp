// The bytes of snapshots, patches, legends, geometry and changes; docs/storage.md has the layout.
// Each has a checksum that covers a `label` too, so bytes that turn up in the wrong place are
// noticed. Decoding fails with grid_damaged.
#pragma once

#include <chrono>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/grid.hpp"
#include "proto/text/error.hpp"

namespace gridpath::store {

std::string encode_snapshot(const Grid& grid, std::string_view label);
Result<GridPtr> decode_snapshot(std::string_view bytes, std::string_view label);

std::string encode_patch(const Patch& patch, std::string_view label);
Result<Patch> decode_patch(std::string_view bytes, std::string_view label);

std::string encode_legend(const Legend& legend, std::string_view label);
Result<Legend> decode_legend(std::string_view bytes, std::string_view label);

// That of a plain grid takes no bytes.
std::string encode_geometry(const Geometry& geometry, std::string_view label);
Result<Geometry> decode_geometry(std::string_view bytes, std::string_view label);

// How one version came about.
struct VersionChange {
  std::chrono::milliseconds time{0};  // Since 1970.
  std::string request_id;
  std::string body;  // The JSON of a PATCH that makes the version. Empty for an upload or a fork.
  Patch patch;       // The same as cells. The last of an entry needs none, as the entry's will do.
};

// Those of one entry of the log, in order.
std::string encode_changes(std::span<const VersionChange> changes, std::string_view label);
Result<std::vector<VersionChange>> decode_changes(std::string_view bytes, std::string_view label);

}  // namespace gridpath::store
