// Compression, with a bound on what may come out.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "proto/text/error.hpp"

struct z_stream_s;

namespace gridpath::encoding {

bool is_gzip(std::string_view bytes);

// Inflates gzip (of one member or several) or zlib data. Fails with bad_request if it is damaged,
// and with too_large, having allocated nothing, if it holds more than `limit` bytes.
Result<std::string> gunzip(std::string_view bytes, std::size_t limit);

// How many bytes gunzip() would give.
Result<std::size_t> inflated_size(std::string_view bytes, std::size_t limit);

// gunzip() into memory that the caller has, whose size is the limit. Gives the bytes written.
Result<std::size_t> gunzip_into(std::string_view bytes, std::span<char> out);

std::string gzip(std::string_view bytes);

// Makes one gzip stream of many pieces. It favours speed over size.
class GzipWriter {
 public:
  GzipWriter();

  // The output that is ready, which may be none. `last` ends the stream.
  std::string write(std::string_view piece, bool last);

 private:
  struct End {
    void operator()(z_stream_s* stream) const;
  };
  std::unique_ptr<z_stream_s, End> stream_;
};

}  // namespace gridpath::encoding
