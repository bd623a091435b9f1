// Hosts and ports, as the listener and the health check both read them.
#pragma once

#include <cstdint>
#include <string>

#include "server/http/event_loop.hpp"

namespace gridpath::http {

// A name with both kinds of address gives its IPv4 one, which every client can reach.
asio::ip::tcp::endpoint resolve(const std::string& host, std::uint16_t port, IoError& error);

// "host:port", with an IPv6 address in brackets.
std::string authority(const std::string& host, std::uint16_t port);

}  // namespace gridpath::http
