// The parts of a request's start line and header that the server acts on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace gridpath::http {

struct RequestHead {
  std::string method;
  std::string target;  // From the first slash of the path, even if it was sent as a whole URL.
  bool http_1_1 = true;
  bool keep_alive = false;
  std::optional<std::uint64_t> content_length;

  // Each is empty if it was not sent. Repeats are joined by commas.
  std::string accept_encoding;
  std::string authorization;
  std::string connection;
  std::string content_encoding;
  std::string content_type;
  std::string expect;
  std::string fetch_mode;
  std::string fetch_site;
  std::string host;
  std::string if_match;
  std::string if_none_match;
  std::string origin;
  std::string preflight_headers;
  std::string preflight_method;
  std::string referer;
  std::string request_id;
  std::string transfer_encoding;
  std::string upgrade;
  std::string websocket_key;
  std::string websocket_version;
};

}  // namespace gridpath::http
