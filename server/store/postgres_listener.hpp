// A thread that hears of every commit by LISTEN, and knows whether the database is up.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "server/store/postgres_connection.hpp"
#include "server/store/store.hpp"

namespace gridpath::store {

class PostgresListener {
 public:
  explicit PostgresListener(std::string url) : url_(std::move(url)) {}
  ~PostgresListener();

  // Once this succeeds, no commit goes unreported.
  std::optional<Error> start();

  void set_follower(const Follower& follower);

  // True from a failed attempt to reconnect until the next that works.
  bool down() const { return down_; }

  // How often its connection has gone silent. Others that were open then have probably been cut
  // too.
  std::uint64_t silences() const { return silences_; }

 private:
  std::optional<Error> connect();
  void run();
  void listen_until_lost();
  void report(const std::string& payload);

  const std::string url_;
  std::atomic<bool> down_{false};
  std::atomic<std::uint64_t> silences_{0};
  std::atomic<bool> stopping_{false};
  std::unique_ptr<PostgresConnection> connection_;
  std::mutex follower_mutex_;
  Follower follower_;
  std::thread thread_;
};

}  // namespace gridpath::store
