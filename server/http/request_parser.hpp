// Beast's HTTP parser, made to keep only the fields in RequestHead and to fill a BodyBuffer.
#pragma once

#include <boost/beast/http/basic_parser.hpp>
#include <cstddef>
#include <optional>
#include <string_view>

#include "server/api/api.hpp"
#include "server/http/body_buffer.hpp"
#include "server/http/request_head.hpp"

namespace gridpath::http {

// Reads one request. Trailers are ignored.
class RequestParser final : public boost::beast::http::basic_parser<true> {
 public:
  struct Progress {
    std::size_t used = 0;  // Offer the rest again, with whatever arrives next.
    std::optional<api::Response> refusal;
  };

  RequestParser(RequestHead& head, BodyBuffer& body, std::size_t max_header);

  // Stops at the end of the header, so that the request can be judged before its body is read.
  Progress feed(std::string_view input);

 private:
  using Text = boost::beast::string_view;
  using Failure = boost::beast::error_code;

  Progress feed_piece(std::string_view input);
  api::Response refusal_for(const Failure& failure) const;

  void on_request_impl(boost::beast::http::verb, Text method, Text target, int version,
                       Failure&) override;
  void on_field_impl(boost::beast::http::field, Text name, Text value, Failure&) override;
  void on_header_impl(Failure&) override;
  std::size_t on_body_impl(Text bytes, Failure& failure) override;
  std::size_t on_chunk_body_impl(std::uint64_t, Text bytes, Failure& failure) override {
    return on_body_impl(bytes, failure);
  }
  void on_chunk_header_impl(std::uint64_t size, Text, Failure& failure) override;
  void on_response_impl(int, Text, int, Failure&) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>&, Failure&) override {}
  void on_finish_impl(Failure&) override {}

  RequestHead& head_;
  BodyBuffer& body_;
  const std::size_t max_header_;
  std::size_t header_bytes_ = 0;
  bool in_body_ = false;
  std::optional<Error> body_error_;
};

}  // namespace gridpath::http
