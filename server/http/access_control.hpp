// Who may ask what: bearer tokens, and the origins of web pages.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/api/api.hpp"
#include "server/http/request_head.hpp"
#include "server/http/settings.hpp"

namespace gridpath::http {

// Immutable, so safe on any thread.
class AccessControl {
 public:
  explicit AccessControl(AccessRules rules);

  bool has_tokens() const { return !rules_.write_tokens.empty() || !rules_.read_tokens.empty(); }

  // `open` for a wrong token. The time taken says nothing of how much of it was right.
  api::Access access_of(std::string_view token) const;
  api::Access access_of(const RequestHead& head) const;

  // unauthorized, forbidden or nothing.
  std::optional<Error> check_token(const RequestHead& head, api::Access needed) const;

  // forbidden if a page that is neither ours nor allowed sent the request.
  std::optional<Error> check_origin(const RequestHead& head) const;

  // The CORS lines of the answer to a request that passed check_origin().
  std::string cors_headers(const RequestHead& head) const;

 private:
  bool lists(std::string_view origin) const;

  AccessRules rules_;
};

// Whether a browser is asking what it may send. It does so without the token.
bool is_preflight(const RequestHead& head);

}  // namespace gridpath::http
