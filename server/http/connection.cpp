#include "server/http/connection.hpp"

#include <array>
#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <utility>

#include "server/http/sender.hpp"
#include "server/http/websocket.hpp"

namespace gridpath::http {
namespace {

constexpr std::size_t kSmallRead = std::size_t{4} << 10;
constexpr std::size_t kLargeRead = std::size_t{128} << 10;

// In bytes a second. A body that is slower on average times out, or is evicted (Slowloris).
constexpr std::size_t kSlowestBody = 4096;

// Most answers come sooner than this, and then leave in one piece.
constexpr std::chrono::milliseconds kProbeAfter{200};

class Connection final : public Peer, public std::enable_shared_from_this<Connection> {
 public:
  Connection(EventLoop& loop, Socket socket)
      : loop_(loop), settings_(loop.context().settings), socket_(std::move(socket)) {}

  void start() {
    loop_.add(shared_from_this());
    deadline_ = Clock::now() + settings_.request_timeout;
    read();
  }

  bool has_work() const override { return state_ >= State::body && state_ <= State::sending; }

  bool is_evictable() const override {
    return state_ == State::body ? Clock::now() > body_due() : !has_work();
  }

  void on_deadline() override {
    if (state_ == State::working) return probe();
    if (state_ != State::header && state_ != State::body) return close();
    respond(api::problem_response(
        {Code::timeout, "the request did not arrive in time (--request-timeout)"}, 408));
  }

  void close() override {
    if (std::exchange(state_, State::closed) == State::closed) return;
    client_->gone = true;
    IoError ignored;
    socket_.close(ignored);
    loop_.remove(*this);
  }

 private:
  enum class State : std::uint8_t { idle, header, body, working, sending, lingering, closed };

  // A read stays pending while a request is worked on, which is how a hang-up is noticed.
  void read() {
    if (reading_ || input_ended_) return;
    if (state_ >= State::working && input_.size() >= kLargeRead) return;
    reading_ = true;
    socket_.async_read_some(asio::buffer(read_buffer_),
                            [self = shared_from_this()](IoError error, std::size_t size) {
                              self->on_read(error, size);
                            });
  }

  void on_read(IoError error, std::size_t size) {
    reading_ = false;
    if (state_ == State::closed) return;
    input_ended_ = error == asio::error::eof;
    if (error && (!input_ended_ || is_lingering())) return close();

    input_.commit(asio::buffer_copy(input_.prepare(size), asio::buffer(read_buffer_, size)));
    const bool flowing = size == read_buffer_.size() && (state_ == State::body || is_lingering());
    if (flowing) read_what_has_arrived();
    if (is_lingering()) {
      input_.clear();
      read();
    } else if (state_ <= State::body) {
      parse();
    } else if (state_ == State::working) {
      watch_for_hang_up();
    }
    if (flowing) input_.shrink_to_fit();
  }

  bool is_lingering() const { return state_ == State::lingering; }

  // A large buffer is held only while it is used, so that thousands of slow clients cost little.
  void read_what_has_arrived() {
    IoError left_to_the_next_read;
    input_.commit(socket_.read_some(input_.prepare(kLargeRead), left_to_the_next_read));
  }

  void parse() {
    if (state_ == State::idle && input_.size() > 0) begin_request();
    if (state_ == State::header && feed() && exchange_->parser().is_header_done()) on_header();
    if (state_ == State::body && feed()) on_body();
    if (state_ > State::body) return;
    if (!input_ended_) return read();
    if (state_ == State::idle) return close();
    respond(api::problem_response({Code::bad_request, "the request ends before it is complete"}));
  }

  void begin_request() {
    // Some clients end a body with a line end that its length leaves out.
    input_.consume(std::min(unread().find_first_not_of("\r\n"), input_.size()));
    if (input_.size() == 0) return;
    exchange_.emplace(loop_.context());
    state_ = State::header;
    deadline_ = exchange_->began() + settings_.request_timeout;
  }

  std::string_view unread() const {
    return {static_cast<const char*>(input_.data().data()), input_.size()};
  }

  // False if the request has been refused.
  bool feed() {
    RequestParser::Progress progress = exchange_->parser().feed(unread());
    input_.consume(progress.used);
    if (progress.refusal) respond(*std::move(progress.refusal));
    return !progress.refusal;
  }

  void on_header() {
    if (auto verdict = exchange_->check_head()) return respond(*std::move(verdict));
    if (exchange_->wants_stream()) {
      serve_stream(loop_, std::move(socket_), *exchange_);
      return close();
    }
    state_ = State::body;
    if (input_.size() == 0 && !exchange_->parser().is_done() && exchange_->expects_continue()) {
      sender_.send_interim("HTTP/1.1 100 Continue\r\n\r\n");
    }
  }

  // When the bytes so far would have arrived at the slowest rate allowed.
  Clock::time_point body_due() const {
    return exchange_->began() + std::chrono::seconds(1 + exchange_->body_size() / kSlowestBody);
  }

  void on_body() {
    if (!exchange_->parser().is_done()) {
      deadline_ = std::min(Clock::now(), body_due()) + settings_.request_timeout;
      return;
    }
    state_ = State::working;
    deadline_ = kNever;
    dispatching_ = true;
    exchange_->dispatch(client_, [self = shared_from_this()](api::Response&& response) {
      self->deliver(std::move(response));
    });
    dispatching_ = false;
    if (!inline_answer_) return watch_for_hang_up();
    respond(*std::exchange(inline_answer_, std::nullopt));
  }

  // The one method that other threads call.
  void deliver(api::Response&& response) {
    if (loop_.executor().running_in_this_thread() && dispatching_) {
      inline_answer_ = std::move(response);
      return;
    }
    asio::post(loop_.executor(), [self = shared_from_this(), late = std::move(response)]() mutable {
      if (self->state_ == State::working) self->respond(std::move(late));
    });
  }

  void watch_for_hang_up() {
    if (input_ended_) deadline_ = Clock::now() + kProbeAfter;
    read();
  }

  // A client that has closed looks the same as one that has only finished sending, until it is
  // sent something: then the first resets the connection.
  void probe() {
    deadline_ = kNever;
    sender_.send_first_byte();
    socket_.async_wait(Socket::wait_error, [self = shared_from_this()](IoError) { self->close(); });
  }

  void respond(api::Response&& response) {
    state_ = State::sending;
    Outgoing outgoing = exchange_->answer(std::move(response));
    keep_alive_ = outgoing.keep_alive;
    sender_.start(std::move(outgoing));
    send();
  }

  void send() {
    if (state_ != State::sending) return;
    const Clock::time_point now = Clock::now();
    deadline_ = now + settings_.idle_timeout;
    switch (sender_.advance(shared_from_this())) {
      case Sender::Status::waiting:
        return;
      case Sender::Status::failed:
        return close();
      case Sender::Status::sent:
        loop_.touch(*this, now);
        exchange_.reset();
        return keep_alive_ ? await_request() : linger();
    }
  }

  void await_request() {
    state_ = State::idle;
    if (input_.size() == 0) {
      if (input_.capacity() > 2 * kSmallRead) input_.shrink_to_fit();
      return parse();
    }
    // Other connections get a turn between one's pipelined requests.
    asio::post(loop_.executor(), [self = shared_from_this()] {
      if (self->state_ == State::idle) self->parse();
    });
  }

  // Closing with input unread would reset the connection, and lose the answer that says why.
  void linger() {
    if (input_ended_) return close();
    state_ = State::lingering;
    deadline_ = Clock::now() + settings_.request_timeout;
    input_.clear();
    IoError ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
    read();
  }

  EventLoop& loop_;
  const Settings& settings_;
  Socket socket_;
  const std::shared_ptr<service::Client> client_ = std::make_shared<service::Client>();
  Sender sender_{socket_, loop_.context().services, client_, [this] { send(); }};
  std::array<char, kSmallRead> read_buffer_{};  // Where a pending read puts its bytes.
  boost::beast::flat_buffer input_;             // Read, and not yet parsed.
  std::optional<Exchange> exchange_;
  std::optional<api::Response> inline_answer_;  // Given before dispatch() returned.
  State state_ = State::idle;
  bool reading_ = false;
  bool input_ended_ = false;
  bool dispatching_ = false;
  bool keep_alive_ = false;
};

}  // namespace

void serve_http(EventLoop& loop, Socket socket) {
  std::make_shared<Connection>(loop, std::move(socket))->start();
}

void refuse_connection(ServerContext& context, Socket socket) {
  ++context.refused_connections;
  const Outgoing refusal = Exchange(context).answer(api::problem_response(
      {Code::overloaded, "the server has as many connections as it may (--max-connections)"}));
  // There is no descriptor to spare for lingering, so take only the input that is already here.
  std::array<char, 4 * kSmallRead> unwanted{};
  IoError ignored;
  socket.write_some(asio::buffer(refusal.head + refusal.body), ignored);
  socket.read_some(asio::buffer(unwanted), ignored);
}

}  // namespace gridpath::http
