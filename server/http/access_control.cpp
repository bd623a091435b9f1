#include "server/http/access_control.hpp"

#include <algorithm>
#include <utility>

#include "proto/text/text.hpp"

namespace gridpath::http {
namespace {

// Reads all of the guess whatever it holds, so the time depends only on the guess's own length.
bool is_secret(std::string_view guess, std::string_view secret) {
  if (secret.empty()) return false;
  volatile std::size_t difference = guess.size() ^ secret.size();
  for (std::size_t i = 0; i < guess.size(); ++i) {
    difference = difference | static_cast<unsigned char>(guess[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

bool is_any_secret(std::string_view guess, const std::vector<std::string>& secrets) {
  bool found = false;
  for (const std::string& secret : secrets) found |= is_secret(guess, secret);
  return found;
}

// "https://host:port" of any URL, in lower case.
std::string origin_of(std::string_view url) {
  const std::size_t scheme_end = url.find("://");
  if (scheme_end == std::string_view::npos) return text::lower(url);
  return text::lower(url.substr(0, url.find('/', scheme_end + 3)));
}

// Either scheme is ours, since a proxy may have ended TLS.
bool is_own_origin(const RequestHead& head) {
  const std::string host = text::lower(head.host);
  const std::string origin = text::lower(head.origin);
  return !host.empty() && (origin == "http://" + host || origin == "https://" + host);
}

// Another site's <img> or <script> sends no Origin. Following a link to us is harmless.
bool is_embedded_elsewhere(const RequestHead& head) {
  return (head.fetch_site == "cross-site" || head.fetch_site == "same-site") &&
         head.fetch_mode != "navigate";
}

}  // namespace

AccessControl::AccessControl(AccessRules rules) : rules_(std::move(rules)) {
  for (std::string& origin : rules_.origins) origin = origin_of(text::trim(origin));
}

api::Access AccessControl::access_of(std::string_view token) const {
  if (!has_tokens()) return api::Access::write;
  const bool writes = is_any_secret(token, rules_.write_tokens);
  const bool reads = is_any_secret(token, rules_.read_tokens);
  if (writes) return api::Access::write;
  return reads ? api::Access::read : api::Access::open;
}

api::Access AccessControl::access_of(const RequestHead& head) const {
  constexpr std::string_view kScheme = "bearer ";
  const std::string_view sent = head.authorization;
  const bool bearer = text::lower(sent.substr(0, kScheme.size())) == kScheme;
  return access_of(bearer ? text::trim(sent.substr(kScheme.size())) : "");
}

std::optional<Error> AccessControl::check_token(const RequestHead& head, api::Access needed) const {
  const api::Access granted = access_of(head);
  if (granted >= needed) return std::nullopt;
  if (granted == api::Access::read) {
    return Error{Code::forbidden, "this token may only read, and the request would change a grid"};
  }
  return Error{Code::unauthorized, head.authorization.empty()
                                       ? "send a token, as \"Authorization: Bearer TOKEN\""
                                       : "the Authorization header holds no valid bearer token"};
}

bool AccessControl::lists(std::string_view origin) const {
  return std::ranges::any_of(rules_.origins, [origin](const std::string& allowed) {
    return allowed == "*" || allowed == origin;
  });
}

std::optional<Error> AccessControl::check_origin(const RequestHead& head) const {
  if (head.origin.empty() ? !is_embedded_elsewhere(head) : is_own_origin(head)) return std::nullopt;
  const std::string page = head.origin.empty() ? origin_of(head.referer) : text::lower(head.origin);
  if (lists(page)) return std::nullopt;
  return Error{Code::forbidden, "pages from the origin " + text::quote(page) +
                                    " may not use this server; allow them with --cors-origin"};
}

std::string AccessControl::cors_headers(const RequestHead& head) const {
  if (rules_.origins.empty()) return {};
  std::string lines = "Vary: Origin\r\n";
  if (head.origin.empty()) return lines;
  // The parser lets no line end or other control character into a field's value.
  lines += "Access-Control-Allow-Origin: " + head.origin + "\r\n";
  if (!is_preflight(head)) {
    return lines + "Access-Control-Expose-Headers: ETag, Location, Retry-After, X-Request-Id\r\n";
  }
  if (!head.preflight_headers.empty()) {
    lines += "Access-Control-Allow-Headers: " + head.preflight_headers + "\r\n";
  }
  return lines +
         "Access-Control-Allow-Methods: GET, HEAD, POST, PUT, PATCH, DELETE\r\n"
         "Access-Control-Max-Age: 7200\r\n";
}

bool is_preflight(const RequestHead& head) {
  return head.method == "OPTIONS" && !head.origin.empty() && !head.preflight_method.empty();
}

}  // namespace gridpath::http
