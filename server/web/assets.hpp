// The playground's files, built into the binary.
#pragma once

#include <optional>
#include <string_view>

namespace gridpath::web {

// One file. Both views stay valid for as long as the program runs.
struct Asset {
  std::string_view content_type;
  std::string_view bytes;
};

// The page at "/", or a script or style sheet of it under "/playground/". `url_path` has no query
// string. Assets hold nothing about any grid, and a browser cannot send a token for them, so they
// are served without one.
std::optional<Asset> find_asset(std::string_view url_path);

}  // namespace gridpath::web
