#include "server/http/body_buffer.hpp"

#include <algorithm>
#include <string>

#include "proto/encoding/gzip.hpp"

namespace gridpath::http {

std::optional<Error> BodyBuffer::expect(std::size_t limit, std::string_view flag,
                                        std::optional<std::uint64_t> length,
                                        service::Purpose purpose) {
  limit_ = limit;
  flag_ = flag;
  length_ = length;
  purpose_ = purpose;
  return check_room(length.value_or(0));
}

std::optional<Error> BodyBuffer::check_room(std::uint64_t more) const {
  constexpr std::size_t kOrdinaryBody = std::size_t{64} << 10;
  if (size() > limit_ || more > limit_ - size()) {
    return Error{Code::too_large, "the body is over the limit of " + std::to_string(limit_) +
                                      " bytes (" + std::string(flag_) + ")"};
  }
  if (more > std::max(memory_.limit(), kOrdinaryBody)) return memory_.out_of_space(more);
  return std::nullopt;
}

std::optional<Error> BodyBuffer::append(std::string_view bytes) {
  if (auto error = check_room(bytes.size())) return error;
  const std::size_t needed = size() + bytes.size();
  if (needed > body_.capacity()) {
    const std::size_t whole = std::max<std::size_t>(length_.value_or(0), needed);
    const std::size_t most = length_ ? whole : limit_;
    const std::size_t capacity = std::min(most, needed + needed / 8);
    if (!body_.reserve(capacity, whole, memory_, purpose_, std::min(most, memory_.limit()))) {
      return memory_.out_of_space(whole);
    }
  }
  std::ranges::copy(bytes, body_.extend(bytes.size()).begin());
  return std::nullopt;
}

Result<Body> inflate_body(std::string_view gzip, std::size_t limit, service::MemoryBudget& memory) {
  const Result<std::size_t> size = encoding::inflated_size(gzip, limit);
  if (!size) return size.error();
  Body body;
  if (!body.reserve(*size, *size, memory, service::Purpose::query))
    return memory.out_of_space(*size);
  const Result<std::size_t> written = encoding::gunzip_into(gzip, body.extend(*size));
  if (!written) return written.error();
  return body;
}

}  // namespace gridpath::http
