// The bytes of snapshots, patches, legends and geometry; docs/storage.md has the layout. Each has a
// checksum that covers a `label` too, so bytes that turn up in the wrong place are noticed.
// Decoding fails with grid_damaged.
#pragma once

#include <string>
#include <string_view>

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

}  // namespace gridpath::store
