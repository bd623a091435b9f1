#include "server/http/websocket.hpp"

#include <boost/asio/post.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <utility>
#include <vector>

namespace gridpath::http {
namespace {

namespace websocket = boost::beast::websocket;
using Handshake = boost::beast::http::request<boost::beast::http::empty_body>;

constexpr std::size_t kFrameRead = std::size_t{8} << 10;
constexpr std::size_t kLongestBeforeAuth = std::size_t{64} << 10;
constexpr std::size_t kLongestCloseReason = 123;
constexpr std::chrono::seconds kCloseTimeout{2};

Handshake handshake_of(const RequestHead& head) {
  using boost::beast::http::field;
  Handshake handshake(boost::beast::http::verb::get, "/", 11);
  handshake.set(field::host, head.host);
  handshake.set(field::connection, "upgrade");
  handshake.set(field::upgrade, "websocket");
  handshake.set(field::sec_websocket_key, head.websocket_key);
  handshake.set(field::sec_websocket_version, head.websocket_version);
  return handshake;
}

class StreamConnection final : public Peer, public std::enable_shared_from_this<StreamConnection> {
 public:
  StreamConnection(EventLoop& loop, Socket socket)
      : loop_(loop), context_(loop.context()), socket_(std::move(socket)) {}

  void start(const Exchange& exchange) {
    loop_.add(shared_from_this());
    ++context_.streams;
    exchange.record({.status = 101});
    open_session(context_.access_control.access_of(exchange.head()), exchange.id());

    // Beast pings a silent client after half of the idle time.
    socket_.set_option(websocket::stream_base::timeout{context_.settings.request_timeout,
                                                       context_.settings.idle_timeout, true});
    socket_.set_option(
        websocket::stream_base::decorator([id = exchange.id()](websocket::response_type& answer) {
          answer.set(boost::beast::http::field::server, "gridpath");
          answer.set("X-Request-Id", id);
        }));
    socket_.auto_fragment(false);
    socket_.read_message_max(0);  // BodyBuffer has the limit, and a reason to give.
    writing_ = reading_ = true;
    socket_.async_accept(handshake_of(exchange.head()), [self = shared_from_this()](IoError error) {
      self->reading_ = false;
      self->on_written(error);
    });
  }

  bool has_work() const override { return true; }
  bool is_evictable() const override { return !authenticated_; }

  void on_deadline() override {
    if (writing_ || closing_) return close();
    if (!authenticated_) end({websocket::policy_error, "no valid token came in an auth message"});
    advance();
  }

  void on_stopping() override { advance(); }

  void close() override {
    if (std::exchange(closed_, true)) return;
    client_->gone = true;
    session_->close();
    // Beast's idle timer would otherwise hold the stream's buffers until it ran out.
    socket_.set_option(websocket::stream_base::timeout{websocket::stream_base::none(),
                                                       websocket::stream_base::none(), false});
    IoError ignored;
    socket_.next_layer().close(ignored);
    --context_.streams;
    loop_.remove(*this);
  }

 private:
  // The session calls neither function once it is closed, so they may point at this.
  void open_session(api::Access granted, const std::string& request_id) {
    authenticated_ = granted != api::Access::open;
    session_ = context_.services.api.open_stream({
        .client = client_,
        .granted = granted,
        .authenticate =
            [this](std::string_view token) {
              const api::Access access = context_.access_control.access_of(token);
              if (access != api::Access::open) authenticated_ = true;
              return access;
            },
        .wake = [this] { wake(); },
        .request_id = request_id,
    });
  }

  void wake() {
    if (wake_pending_.exchange(true)) return;
    asio::post(loop_.executor(), [self = shared_from_this()] {
      self->wake_pending_ = false;
      self->advance();
    });
  }

  // Starts whatever can start. A WebSocket takes one read and one write at a time.
  void advance() {
    if (closed_ || closing_) return;
    if (!writing_) write_next();
    if (!reading_ && !pending_close_ && !context_.stopping && session_->wants_input()) read();
  }

  void read() {
    reading_ = true;
    socket_.async_read_some(asio::buffer(read_buffer_),
                            [self = shared_from_this()](IoError error, std::size_t size) {
                              self->on_read(error, size);
                            });
  }

  void on_read(IoError error, std::size_t size) {
    reading_ = false;
    if (closed_ || closing_) return;
    if (error) return close();
    const std::size_t limit = context_.services.api.limits().body_bytes;
    incoming_.expect(authenticated_ ? limit : std::min(limit, kLongestBeforeAuth),
                     authenticated_ ? "--max-body" : "send auth first", std::nullopt);
    if (const auto refusal = incoming_.append({read_buffer_.data(), size})) {
      end({refusal->code == Code::too_large ? websocket::too_big : websocket::try_again_later,
           refusal->detail});
    } else if (socket_.is_message_done()) {
      session_->receive(incoming_.take());
    }
    advance();
  }

  void write_next() {
    if (auto message = session_->next()) return write(*std::move(message));
    if (auto verdict = session_->closing()) return send_close(*verdict);
    if (context_.stopping) end({websocket::going_away, "the server is stopping"});
    if (pending_close_ && session_->idle()) return send_close(*pending_close_);
    deadline_ = authenticated_ || pending_close_ ? kNever : auth_due_;
  }

  void write(std::string message) {
    outgoing_ = std::move(message);
    writing_ = true;
    deadline_ = Clock::now() + context_.settings.idle_timeout;
    socket_.async_write(
        asio::buffer(outgoing_),
        [self = shared_from_this()](IoError error, std::size_t) { self->on_written(error); });
  }

  void on_written(IoError error) {
    writing_ = false;
    std::string().swap(outgoing_);
    if (error) return close();
    advance();
  }

  // Reads no more, and closes once what has been read is answered.
  void end(api::StreamClose why) {
    if (!pending_close_) pending_close_ = std::move(why);
    incoming_.take();
  }

  void send_close(const api::StreamClose& why) {
    closing_ = reading_ = true;  // Beast now reads on, for the client's own close frame.
    deadline_ = Clock::now() + kCloseTimeout;
    const websocket::close_reason frame(static_cast<websocket::close_code>(why.code),
                                        why.reason.substr(0, kLongestCloseReason));
    socket_.async_close(frame, [self = shared_from_this()](IoError) { self->close(); });
  }

  EventLoop& loop_;
  ServerContext& context_;
  websocket::stream<Socket, /*deflateSupported=*/false> socket_;
  const std::shared_ptr<service::Client> client_ = std::make_shared<service::Client>();
  const Clock::time_point auth_due_ = Clock::now() + context_.settings.request_timeout;
  std::shared_ptr<api::Stream> session_;
  std::vector<char> read_buffer_ = std::vector<char>(kFrameRead);
  BodyBuffer incoming_{context_.services.memory};
  std::string outgoing_;
  std::optional<api::StreamClose> pending_close_;
  std::atomic<bool> authenticated_{false};
  std::atomic<bool> wake_pending_{false};
  bool reading_ = false;
  bool writing_ = false;
  bool closing_ = false;
  bool closed_ = false;
};

}  // namespace

void serve_stream(EventLoop& loop, Socket socket, const Exchange& exchange) {
  std::make_shared<StreamConnection>(loop, std::move(socket))->start(exchange);
}

}  // namespace gridpath::http
