// Recognises unsupported files by their first bytes.
#include "proto/maps/unsupported_files.hpp"

#include <array>

#include "proto/maps/read_context.hpp"

namespace gridpath::maps {
namespace {

using namespace std::string_view_literals;

// PBM and PPM. A plain PBM would pass for a table of numbers, with black and white swapped.
bool is_other_netpbm(std::string_view top) {
  if (top.size() < 2 || top[0] != 'P' || "1346"sv.find(top[1]) == std::string_view::npos)
    return false;
  const std::size_t next = top.find_first_not_of(" \t\r\n", 2);
  if (next == 2 || next == std::string_view::npos) return false;
  const std::size_t end = top.find_first_not_of("0123456789", next);
  return top.substr(next).starts_with("# ") ||
         (end != next && end != std::string_view::npos && top[end] == ' ');
}

// Letters alone could start a row of text.
bool is_other_image(std::string_view top) {
  const bool binary = top.find('\0') != std::string_view::npos;
  return binary && (top.starts_with("BM") || top.starts_with("II*") || top.starts_with("MM\0*"sv) ||
                    top.starts_with("RIFF"));
}

}  // namespace

std::optional<Error> refuse_unsupported(std::string_view bytes) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kSignatures{{
      {"\xFF\xD8\xFF", "a JPEG image; save it as PNG"},
      {"GIF87a", "a GIF image; save it as PNG"},
      {"GIF89a", "a GIF image; save it as PNG"},
      {"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"},
      {"\x93NUMPY", "a .npy array; save it with numpy.savetxt"},
      {"BZh91AY&SY", "packed with bzip2; unpack it, or use gzip"},
      {"\3757zXZ", "packed with xz; unpack it, or use gzip"},
      {"\x28\xB5\x2F\xFD", "packed with zstd; unpack it, or use gzip"},
  }};
  for (const auto& [magic, what] : kSignatures) {
    if (bytes.starts_with(magic)) return bad_map("this is " + std::string(what));
  }
  const std::string_view top = bytes.substr(0, 256);
  if (is_other_netpbm(top)) return bad_map("this is a PBM or PPM image; save it as PNG or PGM");
  if (is_other_image(top)) return bad_map("this is a BMP, TIFF or WebP image; save it as PNG");
  if (top.starts_with("version ") && top.find(".map") != std::string_view::npos) {
    return bad_map("this is a Moving AI scenario; upload the .map file");
  }
  if (top.starts_with("image: ") && top.find("resolution:") != std::string_view::npos) {
    return bad_map("this describes a robot's map; upload the image that it names");
  }
  return std::nullopt;
}

}  // namespace gridpath::maps
