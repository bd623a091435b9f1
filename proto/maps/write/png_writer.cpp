// PNG output, on libpng.
#include "proto/maps/write/png_writer.hpp"

#include <png.h>

#include <array>
#include <csetjmp>
#include <new>

namespace gridpath::maps {
namespace {

void append_png_bytes(png_structp png, png_bytep data, std::size_t size) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), size);
}

void flush_nothing(png_structp /*png*/) {}

// A slow reader keeps the writer alive, so its memory comes from operator new, which can be
// counted.
png_structp create_png_writer() {
  return png_create_write_struct_2(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp png, png_const_charp) { png_longjmp(png, 1); },
      [](png_structp, png_const_charp) {}, nullptr,
      [](png_structp, png_alloc_size_t bytes) { return ::operator new(bytes, std::nothrow); },
      [](png_structp, png_voidp block) { ::operator delete(block); });
}

}  // namespace

PngWriter::PngWriter(std::int32_t height)
    : rows_left_(height), png_(create_png_writer()), info_(png_create_info_struct(png_)) {}

// It delegates so that the destructor runs, whatever is thrown.
PngWriter::PngWriter(std::int32_t width, std::int32_t height, std::span<const Colour> palette)
    : PngWriter(height) {
  if (info_ == nullptr || !write_header(width, palette)) throw std::bad_alloc();
}

PngWriter::~PngWriter() { png_destroy_write_struct(&png_, &info_); }

bool PngWriter::write_header(std::int32_t width, std::span<const Colour> palette) {
  std::array<png_color, PNG_MAX_PALETTE_LENGTH> colours{};
  for (std::size_t i = 0; i < palette.size(); ++i) {
    colours[i] = {static_cast<png_byte>(palette[i] >> 16), static_cast<png_byte>(palette[i] >> 8),
                  static_cast<png_byte>(palette[i])};
  }
  if (setjmp(png_jmpbuf(png_)) != 0) return false;
  png_set_write_fn(png_, &bytes_, append_png_bytes, flush_nothing);
  png_set_IHDR(png_, info_, static_cast<png_uint_32>(width), static_cast<png_uint_32>(rows_left_),
               8, PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  png_set_PLTE(png_, info_, colours.data(), static_cast<int>(palette.size()));
  png_set_compression_level(png_, 2);
  png_write_info(png_, info_);
  return true;
}

void PngWriter::write_row(std::span<const std::uint8_t> pixels) {
  if (setjmp(png_jmpbuf(png_)) != 0) throw std::bad_alloc();
  png_write_row(png_, pixels.data());
  if (--rows_left_ == 0) png_write_end(png_, nullptr);
}

}  // namespace gridpath::maps
