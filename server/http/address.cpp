#include "server/http/address.hpp"

namespace gridpath::http {

asio::ip::tcp::endpoint resolve(const std::string& host, std::uint16_t port, IoError& error) {
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  asio::io_context io;
  asio::ip::tcp::resolver resolver(io);
  const auto found =
      resolver.resolve(bracketed ? host.substr(1, host.size() - 2) : host, std::to_string(port),
                       asio::ip::resolver_base::numeric_service, error);
  if (error) return {};
  for (const auto& entry : found) {
    if (entry.endpoint().address().is_v4()) return entry.endpoint();
  }
  return found.begin()->endpoint();
}

std::string authority(const std::string& host, std::uint16_t port) {
  const bool bare_v6 = host.find(':') != std::string::npos && !host.starts_with('[');
  return (bare_v6 ? "[" + host + "]" : host) + ":" + std::to_string(port);
}

}  // namespace gridpath::http
