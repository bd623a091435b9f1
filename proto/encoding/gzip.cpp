// gzip and zlib streams, on zlib.
#include "proto/encoding/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <new>

namespace gridpath::encoding {
namespace {

constexpr int kGzipWindow = MAX_WBITS + 16;
constexpr int kGzipOrZlibWindow = MAX_WBITS + 32;
using ZlibBuffer = std::array<char, 32 * 1024>;

// zlib counts in 32 bits, so input goes in by slices.
void refill(z_stream& stream, std::string_view& input, ZlibBuffer& output) {
  if (stream.avail_in == 0) {
    const std::size_t size = std::min(input.size(), std::size_t{1} << 30);
    stream.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream.avail_in = static_cast<uInt>(size);
    input.remove_prefix(size);
  }
  stream.next_out = reinterpret_cast<Bytef*>(output.data());
  stream.avail_out = static_cast<uInt>(output.size());
}

// Gives the inflated size, and writes the bytes to `out` unless it is null.
Result<std::size_t> inflate_all(std::string_view input, std::size_t limit, char* out) {
  z_stream stream{};
  if (inflateInit2(&stream, kGzipOrZlibWindow) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_streamp)> end(&stream, inflateEnd);
  ZlibBuffer buffer;
  std::size_t total = 0;
  while (true) {
    refill(stream, input, buffer);
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      const std::string cause = stream.msg != nullptr ? stream.msg : "it ends too soon";
      return Error{Code::bad_request, "the compressed data is damaged: " + cause};
    }
    const std::size_t made = buffer.size() - stream.avail_out;
    total += made;
    if (total > limit) {
      return Error{Code::too_large, "the compressed data holds more than the limit of " +
                                        std::to_string(limit) + " bytes"};
    }
    if (out != nullptr) out = std::copy_n(buffer.data(), made, out);
    if (status == Z_STREAM_END) {
      if (stream.avail_in == 0 && input.empty()) return total;
      inflateReset(&stream);
    }
  }
}

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

// The size in a gzip trailer can lie, so this inflates everything and keeps nothing.
Result<std::size_t> inflated_size(std::string_view bytes, std::size_t limit) {
  return inflate_all(bytes, limit, nullptr);
}

Result<std::string> gunzip(std::string_view bytes, std::size_t limit) {
  const Result<std::size_t> size = inflated_size(bytes, limit);
  if (!size) return size.error();
  std::string out(*size, '\0');
  if (const auto again = gunzip_into(bytes, out); !again) return again.error();
  return out;
}

Result<std::size_t> gunzip_into(std::string_view bytes, std::span<char> out) {
  return inflate_all(bytes, out.size(), out.data());
}

std::string gzip(std::string_view bytes) { return GzipWriter().write(bytes, true); }

GzipWriter::GzipWriter() : stream_(new z_stream{}) {
  constexpr int kMemoryLevel = 8;
  // A slow reader keeps this state alive, so it comes from operator new, which can be counted.
  stream_->zalloc = [](voidpf, uInt items, uInt size) {
    return ::operator new (std::size_t{items} * size, std::nothrow);
  };
  stream_->zfree = [](voidpf, voidpf block) { ::operator delete(block); };
  if (deflateInit2(stream_.get(), Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, kMemoryLevel,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
}

std::string GzipWriter::write(std::string_view piece, bool last) {
  std::string out;
  ZlibBuffer buffer;
  do {
    refill(*stream_, piece, buffer);
    deflate(stream_.get(), last && piece.empty() ? Z_FINISH : Z_NO_FLUSH);
    out.append(buffer.data(), buffer.size() - stream_->avail_out);
  } while (stream_->avail_out == 0 || !piece.empty());
  return out;
}

void GzipWriter::End::operator()(z_stream_s* stream) const {
  deflateEnd(stream);
  delete stream;
}

}  // namespace gridpath::encoding
