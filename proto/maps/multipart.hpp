// A map inside a multipart/form-data body (RFC 7578), as a browser or `curl -F` sends it.
#pragma once

#include <string>
#include <string_view>

#include "proto/maps/read_map.hpp"

namespace gridpath::maps {

struct Form {
  std::string_view file;  // Within the body.
  std::string file_name;
  Parameters fields;  // The other parts, which are options.
};

bool is_multipart(std::string_view body, std::string_view content_type);
Result<Form> read_multipart(std::string_view body, std::string_view content_type);

}  // namespace gridpath::maps
