#include "server/store/seal.hpp"

#include <zlib.h>
#include <zstd.h>

#include <cstring>
#include <memory>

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

}  // namespace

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

}  // namespace gridpath::store
