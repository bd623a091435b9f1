#include "server/http/request_parser.hpp"

#include <array>
#include <boost/beast/http/error.hpp>
#include <limits>
#include <string>
#include <utility>

namespace gridpath::http {
namespace {

using ParseError = boost::beast::http::error;

struct KeptField {
  std::string_view name;
  std::string RequestHead::*member;
};

constexpr std::array kKeptFields{
    KeptField{"accept-encoding", &RequestHead::accept_encoding},
    KeptField{"access-control-request-headers", &RequestHead::preflight_headers},
    KeptField{"access-control-request-method", &RequestHead::preflight_method},
    KeptField{"authorization", &RequestHead::authorization},
    KeptField{"connection", &RequestHead::connection},
    KeptField{"content-encoding", &RequestHead::content_encoding},
    KeptField{"content-type", &RequestHead::content_type},
    KeptField{"expect", &RequestHead::expect},
    KeptField{"host", &RequestHead::host},
    KeptField{"if-match", &RequestHead::if_match},
    KeptField{"if-none-match", &RequestHead::if_none_match},
    KeptField{"origin", &RequestHead::origin},
    KeptField{"referer", &RequestHead::referer},
    KeptField{"sec-fetch-mode", &RequestHead::fetch_mode},
    KeptField{"sec-fetch-site", &RequestHead::fetch_site},
    KeptField{"sec-websocket-key", &RequestHead::websocket_key},
    KeptField{"sec-websocket-version", &RequestHead::websocket_version},
    KeptField{"transfer-encoding", &RequestHead::transfer_encoding},
    KeptField{"upgrade", &RequestHead::upgrade},
    KeptField{"x-request-id", &RequestHead::request_id},
};

// A proxy may send "http://host/path" for "/path".
std::string_view origin_form(std::string_view target) {
  if (!target.starts_with("http://") && !target.starts_with("https://")) return target;
  const std::size_t path = target.find('/', target.find("//") + 2);
  return path == std::string_view::npos ? "/" : target.substr(path);
}

}  // namespace

RequestParser::RequestParser(RequestHead& head, BodyBuffer& body, std::size_t max_header)
    : head_(head), body_(body), max_header_(max_header) {
  header_limit(static_cast<std::uint32_t>(max_header));
  // Beast applies its limit before the route, and so the real limit, is known.
  body_limit(std::numeric_limits<std::uint64_t>::max());
}

RequestParser::Progress RequestParser::feed(std::string_view input) {
  // Framing is shown to Beast no more than the limit at a time, so that the verdict on a long
  // trailer does not depend on how its bytes happened to arrive.
  Progress progress;
  while (progress.used < input.size() && !is_done()) {
    const bool in_chunks = in_body_ && chunked();
    Progress piece =
        feed_piece(input.substr(progress.used, in_chunks ? max_header_ + 1 : input.size()));
    progress = {progress.used + piece.used, std::move(piece.refusal)};
    if (!in_chunks || piece.used == 0 || progress.refusal) break;
  }
  return progress;
}

RequestParser::Progress RequestParser::feed_piece(std::string_view input) {
  Progress progress;
  const bool in_header = !in_body_;
  eager(in_body_);
  Failure failure;
  const std::size_t used = put(boost::asio::const_buffer(input.data(), input.size()), failure);
  progress.used = used;
  if (in_header) header_bytes_ += used;

  // Beast bounds neither a chunk's header nor a trailer, and counts a header in pieces.
  const bool starved = failure == ParseError::need_more;
  const std::size_t held = (in_header ? header_bytes_ : 0) + (starved ? input.size() - used : 0);
  if (held > max_header_) {
    progress.refusal = refusal_for(ParseError::header_limit);
  } else if (failure && !starved) {
    progress.refusal = refusal_for(failure);
  }
  return progress;
}

api::Response RequestParser::refusal_for(const Failure& failure) const {
  if (body_error_) return api::problem_response(*body_error_);
  if (failure == ParseError::header_limit) {
    const std::string part = in_body_ ? "a chunk's header or trailer" : "the URL with the header";
    return api::problem_response(
        {Code::too_large,
         part + " is over the limit of " + std::to_string(max_header_) + " bytes (--max-header)"},
        431);
  }
  return api::problem_response({Code::bad_request, "not valid HTTP/1.1: " + failure.message()});
}

void RequestParser::on_request_impl(boost::beast::http::verb, Text method, Text target, int version,
                                    Failure&) {
  head_.method.assign(method.data(), method.size());
  head_.target = origin_form({target.data(), target.size()});
  head_.http_1_1 = version >= 11;
}

void RequestParser::on_field_impl(boost::beast::http::field, Text name, Text value, Failure&) {
  if (in_body_) return;
  for (const KeptField& kept : kKeptFields) {
    if (kept.name.size() != name.size() || !boost::beast::iequals(kept.name, name)) continue;
    std::string& field = head_.*kept.member;
    if (!field.empty()) field += ", ";
    field.append(value.data(), value.size());
    return;
  }
}

void RequestParser::on_header_impl(Failure&) {
  in_body_ = true;
  head_.keep_alive = keep_alive();
  if (const auto length = content_length()) head_.content_length = *length;
}

void RequestParser::on_chunk_header_impl(std::uint64_t size, Text, Failure& failure) {
  body_error_ = body_.check_room(size);
  if (body_error_) failure = ParseError::body_limit;
}

std::size_t RequestParser::on_body_impl(Text bytes, Failure& failure) {
  body_error_ = body_.append({bytes.data(), bytes.size()});
  if (body_error_) failure = ParseError::body_limit;
  return bytes.size();
}

}  // namespace gridpath::http
