// One I/O thread and the connections that live on it. A connection never changes threads, so none
// needs a lock or a strand. One timer sweeps their deadlines, which costs a request nothing.
#pragma once

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <list>
#include <memory>

#include "server/http/exchange.hpp"

namespace gridpath::http {

namespace asio = boost::asio;
using Executor = asio::io_context::executor_type;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using IoError = boost::system::error_code;

constexpr Clock::time_point kNever = Clock::time_point::max();

// Either kind of connection, as its loop sees it.
class Peer {
 public:
  virtual ~Peer() = default;

  // Whether the server owes it anything. A stopping server waits for these.
  virtual bool has_work() const = 0;

  // Whether a full server may close it to make room: it is idle, or sends too slowly.
  virtual bool is_evictable() const = 0;

  virtual void on_deadline() = 0;

  // Called often while the server is stopping.
  virtual void on_stopping() {}

  // Ends it now, and removes it from its loop.
  virtual void close() = 0;

 protected:
  Clock::time_point deadline_ = kNever;

 private:
  friend class EventLoop;
  std::list<std::shared_ptr<Peer>>::iterator place_;
  Clock::time_point active_at_;
};

// Unless a method says otherwise, call it on the loop's own thread.
class EventLoop {
 public:
  explicit EventLoop(ServerContext& context) : context_(context) {}

  ServerContext& context() { return context_; }
  Executor executor() { return io_.get_executor(); }

  // Returns after stop(), with every connection closed.
  void run();

  // These two are safe on any thread. A loop is drained once the server is stopping and no
  // connection has work.
  void stop() { io_.stop(); }
  bool drained() const { return drained_; }

  void add(const std::shared_ptr<Peer>& peer);
  void remove(Peer& peer);

  // Marks the peer as the most recently used.
  void touch(Peer& peer, Clock::time_point now);

  // Closes the least recently used connection that is evictable, if there is one.
  bool evict_one();

  // Destroys the operations that were still pending when run() returned.
  void discard_handlers() { io_.shutdown(); }

 private:
  struct IoContext : asio::io_context {
    using asio::io_context::io_context;
    using asio::io_context::shutdown;
  };

  void sweep();

  ServerContext& context_;
  IoContext io_{1};
  asio::steady_timer timer_{io_.get_executor()};
  std::list<std::shared_ptr<Peer>> peers_;  // By Peer::active_at_.
  std::atomic<bool> drained_{false};
};

}  // namespace gridpath::http
