#include "server/store/codec.hpp"

#include "server/store/seal.hpp"
#include "server/store/world_codec.hpp"

namespace gridpath::store {
namespace {

// Stands where a plain snapshot has its width, which is never 0.
constexpr std::int32_t kWorldMark = 0;

// A patch starts with the sum of the parts that it has.
enum PatchPart : std::uint8_t {
  kHasLegend = 1,
  kHasRule = 2,
  kHasDiagonalCost = 4,
  kHasLinks = 8,
  kHasBarriers = 16,
  kAllParts = 31,
};

void put_legend(const Legend& legend, std::string& out) {
  put_number(legend.size(), out);
  for (const Terrain& terrain : legend.terrains()) {
    put_text(terrain.name, out);
    put_number(terrain.weight, out);
  }
}

Legend take_legend(BodyReader& reader) {
  std::vector<Terrain> terrains(reader.number(Legend::kMaxTerrains));
  for (Terrain& terrain : terrains) {
    terrain.name = reader.text();
    terrain.weight = reader.number(kMaxWeight);
  }
  reader.require(terrains.size() >= 2);
  if (!reader.ok()) return Legend();
  Legend legend(terrains[0].name, terrains[1].name);
  for (const Terrain& terrain : terrains) {
    reader.require(reader.ok() && legend.set(terrain.name, terrain.weight));
  }
  reader.require(legend.terrains() == terrains);
  return legend;
}

Diagonal take_rule(BodyReader& reader) {
  return static_cast<Diagonal>(reader.number(static_cast<int>(Diagonal::always)));
}

// The low bytes of all cells come first, and then the high bytes if the legend needs them.
int byte_planes(const Legend& legend) { return legend.size() > 256 ? 2 : 1; }

void put_cells(const Grid& grid, std::string& body) {
  const Lattice& lattice = grid.lattice();
  const std::size_t start = body.size();
  const int planes = byte_planes(grid.legend());
  body.resize(start + lattice.floor_bounds(0).area() * lattice.floor_count() * planes);
  char* out = body.data() + start;
  for (int shift = 0; shift < 8 * planes; shift += 8) {
    for (std::int32_t y = 0; y < grid.height(); ++y) {
      if (lattice.is_gap(y)) continue;
      for (const TerrainId id : grid.terrain_row(y)) *out++ = static_cast<char>(id >> shift);
    }
  }
}

void take_cells(BodyReader& reader, GridData& data) {
  const std::size_t count =
      static_cast<std::size_t>(data.width) * data.height * std::max(data.geometry.floors, 1);
  for (int shift = 0; shift < 8 * byte_planes(data.legend); shift += 8) {
    const std::string_view plane = reader.bytes(count);
    data.cells.resize(plane.size());
    for (std::size_t i = 0; i < plane.size(); ++i) {
      data.cells[i] |= static_cast<TerrainId>(static_cast<std::uint8_t>(plane[i]) << shift);
    }
  }
}

struct Snapshot {
  GridData data;
  Patch passages;
};

Snapshot take_snapshot(BodyReader& reader) {
  Snapshot snapshot;
  GridData& data = snapshot.data;
  data.width = reader.coordinate();
  if (data.width == kWorldMark) {
    data.geometry = take_geometry(reader);
    snapshot.passages.links = take_links(reader);
    snapshot.passages.barriers = take_barriers(reader);
    data.width = reader.coordinate();
  }
  data.height = reader.coordinate();
  data.diagonal = take_rule(reader);
  data.legend = take_legend(reader);
  take_cells(reader, data);
  return snapshot;
}

unsigned parts_of(const Patch& patch) {
  return (patch.legend ? kHasLegend : 0) | (patch.diagonal ? kHasRule : 0) |
         (patch.diagonal_cost ? kHasDiagonalCost : 0) | (patch.links.empty() ? 0 : kHasLinks) |
         (patch.barriers.empty() ? 0 : kHasBarriers);
}

std::string body_of(const Patch& patch) {
  std::string body;
  put_number(parts_of(patch), body);
  if (patch.legend) put_legend(*patch.legend, body);
  if (patch.diagonal) put_number(static_cast<std::uint64_t>(*patch.diagonal), body);
  if (patch.diagonal_cost) put_number(*patch.diagonal_cost, body);
  if (!patch.links.empty()) put_links(patch.links, body);
  if (!patch.barriers.empty()) put_barriers(patch.barriers, body);
  for (const CellRun& run : patch.runs) {
    put_cell(run.at, body);
    put_number(run.length, body);
    put_number(run.terrain, body);
  }
  return body;
}

Patch take_patch(BodyReader& reader) {
  Patch patch;
  const unsigned parts = reader.number(kAllParts);
  if ((parts & kHasLegend) != 0) patch.legend = std::make_shared<const Legend>(take_legend(reader));
  if ((parts & kHasRule) != 0) patch.diagonal = take_rule(reader);
  if ((parts & kHasDiagonalCost) != 0) patch.diagonal_cost = reader.number(2 * kUnitDiagonalCost);
  if ((parts & kHasLinks) != 0) patch.links = take_links(reader);
  if ((parts & kHasBarriers) != 0) patch.barriers = take_barriers(reader);
  while (reader.ok() && !reader.finished()) {
    patch.runs.push_back({reader.cell(), reader.coordinate(),
                          static_cast<TerrainId>(reader.number(Legend::kMaxTerrains))});
  }
  return patch;
}

std::vector<VersionChange> take_changes(BodyReader& reader) {
  constexpr std::uint64_t kLatestTime = std::uint64_t{1} << 62;
  std::vector<VersionChange> changes;
  while (reader.ok() && !reader.finished()) {
    VersionChange& change = changes.emplace_back();
    change.time = std::chrono::milliseconds(reader.long_number(kLatestTime));
    change.request_id = reader.text();
    change.body = reader.text();
    BodyReader patch(reader.text());
    change.patch = take_patch(patch);
    reader.require(patch.finished());
  }
  return changes;
}

template <class T>
Result<T> decode(std::string_view bytes, std::string_view label, T (*take)(BodyReader&)) {
  const Result<std::string> body = unseal(bytes, label);
  if (!body) return body.error();
  BodyReader reader(*body);
  T value = take(reader);
  if (!reader.finished()) return Error{Code::grid_damaged, "its data is malformed"};
  return value;
}

}  // namespace

std::string encode_snapshot(const Grid& grid, std::string_view label) {
  std::string body;
  if (grid.geometry() != Geometry{} || !grid.has_plain_steps()) {
    put_number(kWorldMark, body);
    put_geometry(grid.geometry(), body);
    put_links(Links::difference(nullptr, grid.links()), body);
    put_barriers(Barriers::difference(nullptr, grid.barriers(), grid.bounds()), body);
  }
  put_number(grid.width(), body);
  put_number(grid.lattice().floor_height(), body);
  put_number(static_cast<std::uint64_t>(grid.diagonal()), body);
  put_legend(grid.legend(), body);
  put_cells(grid, body);
  return seal(body, label);
}

Result<GridPtr> decode_snapshot(std::string_view bytes, std::string_view label) {
  const Result<Snapshot> snapshot = decode(bytes, label, take_snapshot);
  if (!snapshot) return snapshot.error();
  Result<GridPtr> grid = Grid::create(snapshot->data);
  if (grid && !snapshot->passages.empty()) grid = (*grid)->patched(snapshot->passages);
  if (!grid) return Error{Code::grid_damaged, grid.error().detail};
  return grid;
}

std::string encode_patch(const Patch& patch, std::string_view label) {
  return seal(body_of(patch), label);
}

Result<Patch> decode_patch(std::string_view bytes, std::string_view label) {
  return decode(bytes, label, take_patch);
}

std::string encode_legend(const Legend& legend, std::string_view label) {
  std::string body;
  put_legend(legend, body);
  return seal(body, label);
}

Result<Legend> decode_legend(std::string_view bytes, std::string_view label) {
  return decode(bytes, label, take_legend);
}

std::string encode_geometry(const Geometry& geometry, std::string_view label) {
  if (geometry == Geometry{}) return "";
  std::string body;
  put_geometry(geometry, body);
  return seal(body, label);
}

Result<Geometry> decode_geometry(std::string_view bytes, std::string_view label) {
  if (bytes.empty()) return Geometry{};
  return decode(bytes, label, take_geometry);
}

std::string encode_changes(std::span<const VersionChange> changes, std::string_view label) {
  std::string body;
  for (const VersionChange& change : changes) {
    put_number(change.time.count(), body);
    put_text(change.request_id, body);
    put_text(change.body, body);
    put_text(body_of(change.patch), body);
  }
  return seal(body, label);
}

Result<std::vector<VersionChange>> decode_changes(std::string_view bytes, std::string_view label) {
  return decode(bytes, label, take_changes);
}

}  // namespace gridpath::store
