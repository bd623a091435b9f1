// Writes a palette PNG a row at a time.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>

#include "proto/maps/image/pixels.hpp"

struct png_struct_def;
struct png_info_def;

namespace gridpath::maps {

// libpng can fail here only for want of memory, which is thrown as std::bad_alloc.
class PngWriter {
 public:
  PngWriter(std::int32_t width, std::int32_t height, std::span<const Colour> palette);
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter();

  // Indices of the palette. The last row ends the file.
  void write_row(std::span<const std::uint8_t> pixels);

  // The bytes made since the last call.
  std::string take() { return std::exchange(bytes_, {}); }

 private:
  explicit PngWriter(std::int32_t height);
  bool write_header(std::int32_t width, std::span<const Colour> palette);

  std::string bytes_;
  std::int32_t rows_left_;
  png_struct_def* png_;
  png_info_def* info_;
};

}  // namespace gridpath::maps
