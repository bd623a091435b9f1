// A multipart/form-data body (RFC 7578), as a browser or `curl -F` sends it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "proto/text/error.hpp"

namespace gridpath::encoding {

struct FormPart {
  std::string name;
  std::optional<std::string> file_name;
  std::string_view content;  // Within the body.
};

bool is_multipart(std::string_view body, std::string_view content_type);
Result<std::vector<FormPart>> split_multipart(std::string_view body, std::string_view content_type);

}  // namespace gridpath::encoding
