#include "server/store/codec.hpp"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>

namespace gridpath::store {
namespace {

enum Packing : char { kPlain = 0, kZstd = 1 };
constexpr std::size_t kChecksumBytes = 4;
constexpr std::size_t kWorthCompressing = 256;
constexpr int kZstdLevel = 1;
constexpr std::size_t kMaxUnpacked = std::size_t{1} << 30;

Error undecodable(std::string detail) { return {Code::grid_damaged, std::move(detail)}; }

std::uint32_t checksum(std::string_view label, std::string_view bytes) {
  uLong crc = 0;
  for (const std::string_view part : {label, bytes}) {
    if (!part.empty()) crc = crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return static_cast<std::uint32_t>(crc);
}

bool append_compressed(std::string_view body, std::string& out) {
  if (body.size() < kWorthCompressing) return false;
  // Not a string, which would touch every page of the worst case.
  const std::size_t room = ZSTD_compressBound(body.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size = ZSTD_compress(packed.get(), room, body.data(), body.size(), kZstdLevel);
  if (ZSTD_isError(size) != 0) return false;
  out += static_cast<char>(kZstd);
  out.append(packed.get(), size);
  return true;
}

std::string seal(std::string_view body, std::string_view label) {
  std::string out(kChecksumBytes, '\0');
  if (!append_compressed(body, out)) (out += static_cast<char>(kPlain)) += body;
  const std::uint32_t crc = checksum(label, std::string_view(out).substr(kChecksumBytes));
  std::memcpy(out.data(), &crc, kChecksumBytes);
  return out;
}

Result<std::string> unseal(std::string_view bytes, std::string_view label) {
  if (bytes.size() <= kChecksumBytes) return undecodable("its data is cut short");
  std::uint32_t crc = 0;
  std::memcpy(&crc, bytes.data(), kChecksumBytes);
  if (crc != checksum(label, bytes.substr(kChecksumBytes))) {
    return undecodable("its data does not match its checksum");
  }
  const std::string_view packed = bytes.substr(kChecksumBytes + 1);
  if (bytes[kChecksumBytes] == kPlain) return std::string(packed);

  const std::uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size <= kMaxUnpacked) {
    std::string body(size, '\0');
    if (ZSTD_decompress(body.data(), size, packed.data(), packed.size()) == size) return body;
  }
  return undecodable("its data does not decompress");
}

// LEB128.
void put_number(std::uint64_t number, std::string& out) {
  for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
  out += static_cast<char>(number);
}

void put_legend(const Legend& legend, std::string& out) {
  put_number(legend.size(), out);
  for (const Terrain& terrain : legend.terrains()) {
    put_number(terrain.name.size(), out);
    out += terrain.name;
    put_number(terrain.weight, out);
  }
}

// After the first thing that is missing or out of range, it reads zeros and is no longer ok().
class BodyReader {
 public:
  explicit BodyReader(std::string_view body) : rest_(body) {}

  bool ok() const { return ok_; }
  bool finished() const { return ok_ && rest_.empty(); }

  std::string_view bytes(std::size_t count) {
    ok_ = ok_ && count <= rest_.size();
    if (!ok_) return {};
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  std::uint32_t number(std::uint64_t most) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      const std::string_view byte = bytes(1);
      if (byte.empty()) break;
      value |= static_cast<std::uint64_t>(byte[0] & 0x7f) << shift;
      if ((byte[0] & 0x80) != 0) continue;
      if (value <= most) return static_cast<std::uint32_t>(value);
      break;
    }
    ok_ = false;
    return 0;
  }

  std::int32_t coordinate() { return static_cast<std::int32_t>(number(kMaxSide)); }

  Legend legend() {
    std::vector<Terrain> terrains(number(Legend::kMaxTerrains));
    for (Terrain& terrain : terrains) {
      terrain.name = bytes(number(rest_.size()));
      terrain.weight = number(kMaxWeight);
    }
    ok_ = ok_ && terrains.size() >= 2;
    if (!ok_) return Legend();
    Legend legend(terrains[0].name, terrains[1].name);
    for (const Terrain& terrain : terrains) ok_ = ok_ && legend.set(terrain.name, terrain.weight);
    ok_ = ok_ && legend.terrains() == terrains;
    return legend;
  }

 private:
  std::string_view rest_;
  bool ok_ = true;
};

template <class Read>
auto decode(std::string_view bytes, std::string_view label, Read read)
    -> Result<std::invoke_result_t<Read, BodyReader&>> {
  const Result<std::string> body = unseal(bytes, label);
  if (!body) return body.error();
  BodyReader reader(*body);
  auto value = read(reader);
  if (!reader.finished()) return undecodable("its data is malformed");
  return value;
}

// The low bytes of all cells come first, and then the high bytes if the legend needs them.
int byte_planes(const Legend& legend) { return legend.size() > 256 ? 2 : 1; }

}  // namespace

std::string encode_snapshot(const Grid& grid, std::string_view label) {
  std::string body;
  put_number(grid.width(), body);
  put_number(grid.height(), body);
  put_number(static_cast<std::uint64_t>(grid.diagonal()), body);
  put_legend(grid.legend(), body);

  const std::size_t start = body.size();
  const int planes = byte_planes(grid.legend());
  body.resize(start + static_cast<std::size_t>(grid.width()) * grid.height() * planes);
  char* out = body.data() + start;
  for (int shift = 0; shift < 8 * planes; shift += 8) {
    for (std::int32_t y = 0; y < grid.height(); ++y) {
      for (const TerrainId id : grid.terrain_row(y)) *out++ = static_cast<char>(id >> shift);
    }
  }
  return seal(body, label);
}

Result<GridData> decode_snapshot(std::string_view bytes, std::string_view label) {
  return decode(bytes, label, [](BodyReader& reader) {
    GridData data;
    data.width = reader.coordinate();
    data.height = reader.coordinate();
    data.diagonal = static_cast<Diagonal>(reader.number(static_cast<int>(Diagonal::always)));
    data.legend = reader.legend();
    for (int shift = 0; shift < 8 * byte_planes(data.legend); shift += 8) {
      const std::string_view plane =
          reader.bytes(static_cast<std::size_t>(data.width) * data.height);
      data.cells.resize(plane.size());
      for (std::size_t i = 0; i < plane.size(); ++i) {
        data.cells[i] |= static_cast<TerrainId>(static_cast<std::uint8_t>(plane[i]) << shift);
      }
    }
    return data;
  });
}

std::string encode_patch(const Patch& patch, std::string_view label) {
  std::string body;
  put_number(patch.legend ? 1 : 0, body);
  if (patch.legend) put_legend(*patch.legend, body);
  for (const CellRun& run : patch.runs) {
    for (const std::int32_t number : {run.at.x, run.at.y, run.length}) put_number(number, body);
    put_number(run.terrain, body);
  }
  return seal(body, label);
}

Result<Patch> decode_patch(std::string_view bytes, std::string_view label) {
  return decode(bytes, label, [](BodyReader& reader) {
    Patch patch;
    if (reader.number(1) == 1) patch.legend = std::make_shared<const Legend>(reader.legend());
    while (reader.ok() && !reader.finished()) {
      CellRun& run = patch.runs.emplace_back();
      run.at.x = reader.coordinate();
      run.at.y = reader.coordinate();
      run.length = reader.coordinate();
      run.terrain = static_cast<TerrainId>(reader.number(Legend::kMaxTerrains));
    }
    return patch;
  });
}

std::string encode_legend(const Legend& legend, std::string_view label) {
  std::string body;
  put_legend(legend, body);
  return seal(body, label);
}

Result<Legend> decode_legend(std::string_view bytes, std::string_view label) {
  return decode(bytes, label, [](BodyReader& reader) { return reader.legend(); });
}

}  // namespace gridpath::store
