// Looks a URL path up in the table that embed.cmake writes.
#include "server/web/assets.hpp"

namespace gridpath::web {
namespace {

struct EmbeddedFile {
  std::string_view url_path;
  Asset asset;
};

constexpr EmbeddedFile kEmbeddedFiles[] = {
#include "embedded_files.inc"
};

}  // namespace

std::optional<Asset> find_asset(std::string_view url_path) {
  for (const EmbeddedFile& file : kEmbeddedFiles) {
    if (file.url_path == url_path) return file.asset;
  }
  return std::nullopt;
}

}  // namespace gridpath::web
