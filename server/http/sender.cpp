#include "server/http/sender.hpp"

#include <algorithm>
#include <array>
#include <boost/asio/post.hpp>
#include <exception>
#include <optional>
#include <utility>

#include "server/runtime/log.hpp"

namespace gridpath::http {
namespace {

// One write copies no more than this, so that a fast reader of a huge answer holds nobody up.
constexpr std::size_t kLongestWrite = std::size_t{256} << 10;

std::optional<std::string> next_piece(BodyPieces& pieces) {
  try {
    return pieces.next();
  } catch (const std::exception& failure) {
    log::error("an answer failed part of the way through", {{"error", failure.what()}});
    return std::nullopt;
  }
}

}  // namespace

Sender::Sender(Socket& socket, const Services& services, std::shared_ptr<service::Client> client,
               std::function<void()> resume)
    : socket_(socket),
      services_(services),
      client_(std::move(client)),
      resume_(std::move(resume)) {}

// If the socket does not take all of these early bytes, the rest leave with the answer.
void Sender::send_interim(std::string_view response) {
  head_ += response;
  flush();
}

void Sender::send_first_byte() {
  first_byte_sent_ = true;
  send_interim("H");
}

void Sender::start(Outgoing outgoing) {
  if (std::exchange(first_byte_sent_, false)) outgoing.head.erase(0, 1);
  head_ = head_.empty() ? std::move(outgoing.head) : head_ + outgoing.head;
  body_ = std::move(outgoing.body);
  pieces_ = std::move(outgoing.pieces);
}

Sender::Status Sender::advance(std::shared_ptr<void> owner) {
  const IoError error = flush();
  if (piece_failed_ || (error && error != asio::error::would_block)) return Status::failed;
  if (!head_.empty() || !body_.empty()) {
    socket_.async_wait(Socket::wait_write,
                       [this, owner = std::move(owner)](IoError) { resume_(); });
    return Status::waiting;
  }
  if (pieces_ && !pieces_->finished()) {
    make_piece(std::move(owner));
    return Status::waiting;
  }
  pieces_.reset();
  return Status::sent;
}

IoError Sender::flush() {
  const std::size_t of_head = std::min(written_, head_.size());
  const std::array<asio::const_buffer, 2> rest{
      asio::buffer(head_) + of_head,
      asio::buffer(asio::buffer(body_) + (written_ - of_head), kLongestWrite)};
  IoError error;
  written_ += socket_.write_some(rest, error);
  if (written_ == head_.size() + body_.size()) {
    written_ = 0;
    head_.clear();
    std::string().swap(body_);  // Unlike clear(), this frees it.
  }
  return error;
}

void Sender::make_piece(std::shared_ptr<void> owner) {
  const auto work = [this, owner = std::move(owner), pieces = pieces_,
                     executor = socket_.get_executor()] {
    asio::post(executor, [this, owner, piece = next_piece(*pieces)]() mutable {
      piece_failed_ = !piece;
      if (piece) body_ = *std::move(piece);
      resume_();
    });
  };
  // It is too late for a 503, so a full pool leaves the work to this thread.
  if (!services_.pool.submit(client_, service::Lane::quick, work)) work();
}

}  // namespace gridpath::http
