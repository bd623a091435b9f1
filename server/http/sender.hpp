// Writes a connection's answers to its socket, one at a time, on the connection's thread.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "server/http/event_loop.hpp"

namespace gridpath::http {

class Sender {
 public:
  enum class Status : std::uint8_t { sent, waiting, failed };

  // The socket must be non-blocking. `resume` should call advance() again.
  Sender(Socket& socket, const Services& services, std::shared_ptr<service::Client> client,
         std::function<void()> resume);

  // Sends a 1xx response, ahead of the answer.
  void send_interim(std::string_view response);

  // Sends the byte that every answer begins with, before the answer is known.
  void send_first_byte();

  void start(Outgoing outgoing);

  // Writes what the socket will take. After `waiting`, `resume` is called when there is more to do,
  // and `owner` is kept alive until then.
  Status advance(std::shared_ptr<void> owner);

 private:
  IoError flush();
  void make_piece(std::shared_ptr<void> owner);

  Socket& socket_;
  const Services& services_;
  const std::shared_ptr<service::Client> client_;
  const std::function<void()> resume_;

  std::string head_;
  std::string body_;
  std::size_t written_ = 0;  // Of the two together.
  std::shared_ptr<BodyPieces> pieces_;
  bool first_byte_sent_ = false;
  bool piece_failed_ = false;
};

}  // namespace gridpath::http
