// The client behind `gridpath health`.
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>

#include "proto/text/text.hpp"
#include "server/http/address.hpp"
#include "server/http/server.hpp"

namespace gridpath::http {
namespace {

constexpr std::size_t kLongestStatusLine = 1024;

// The first line of the answer to `request`.
std::string fetch_status_line(const asio::ip::tcp::endpoint& address, const std::string& request,
                              std::chrono::milliseconds timeout, IoError& outcome) {
  asio::io_context io;
  Socket socket(io.get_executor());
  std::string answer;
  outcome = asio::error::timed_out;
  socket.async_connect(address, [&](IoError error) {
    if (!error) asio::write(socket, asio::buffer(request), error);
    if (error) {
      outcome = error;
      return;
    }
    asio::async_read_until(socket, asio::dynamic_buffer(answer, kLongestStatusLine), '\r',
                           [&](IoError read_error, std::size_t) { outcome = read_error; });
  });
  io.run_for(timeout);
  return answer.substr(0, answer.find('\r'));
}

}  // namespace

std::optional<Error> check_ready(const std::string& host, std::uint16_t port,
                                 std::chrono::milliseconds timeout) {
  const std::string where = authority(host, port);
  IoError error;
  asio::ip::tcp::endpoint address = resolve(host, port, error);
  if (address.address().is_unspecified()) {
    address.address(asio::ip::make_address(address.address().is_v4() ? "127.0.0.1" : "::1"));
  }
  const std::string request =
      "GET /readyz HTTP/1.1\r\nHost: " + where + "\r\nConnection: close\r\n\r\n";
  const std::string status = error ? "" : fetch_status_line(address, request, timeout, error);
  if (error) return Error{Code::internal, "no answer from " + where + ": " + error.message()};
  if (status.starts_with("HTTP/1.1 200 ")) return std::nullopt;
  return Error{Code::overloaded, where + " is not ready: " + text::printable(status)};
}

}  // namespace gridpath::http
