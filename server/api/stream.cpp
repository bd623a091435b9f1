#include "server/api/stream.hpp"

#include <deque>
#include <utility>
#include <vector>

#include "proto/text/text.hpp"
#include "proto/wire/stream_messages.hpp"
#include "server/api/follows.hpp"
#include "server/api/grid_order.hpp"
#include "server/api/operations.hpp"
#include "server/api/outbox.hpp"
#include "server/api/watches.hpp"
#include "server/runtime/log.hpp"

namespace gridpath::api {
namespace {

// A message, from its arrival until it is answered.
struct Message {
  service::Body text;
  std::size_t bytes = 0;
  Clock::time_point arrived = Clock::now();
  std::optional<Result<JsonDocument>> document;
  std::size_t document_bytes = 0;
  std::atomic<bool> parsed{false};

  std::string id = "null";
  std::string_view operation = "unknown";
  std::string request_id;  // These two are only for the log.
  std::string grid;
  std::function<void()> undo;  // Runs if the answer is an error.

  void parse(const Context& context) {
    service::Claim claim(context.memory, service::Purpose::query, bytes,
                         arrived + context.limits.search);
    const auto error = run_claimed(claim, [&] {
      document.emplace(JsonDocument::parse(text.view(), context.limits.json_depth));
    });
    document_bytes = claim.held() - std::min(claim.held(), bytes);
    settle(error ? *error : *std::move(document));
  }

  void settle(Result<JsonDocument> outcome) {
    document.emplace(std::move(outcome));
    text = {};
    parsed.store(true, std::memory_order_release);
  }
};

void log_answer(const Message& message, const Response& response, Clock::duration elapsed) {
  if (!log::enabled(log::Level::debug)) return;
  log::debug("message",
             {log::Field("request_id", message.request_id).only_if(!message.request_id.empty()),
              {"op", message.operation},
              log::Field("grid", message.grid).only_if(!message.grid.empty()),
              {"status", response.status},
              {"us", std::chrono::duration_cast<std::chrono::microseconds>(elapsed).count()},
              log::Field("version", response.version).only_if(response.version > 0),
              log::Field("algorithm", response.algorithm).only_if(!response.algorithm.empty())});
}

JsonValue no_fields() {
  static constexpr JsonNode kEmptyObject{JsonKind::object, 0, {.whole = 1}};
  return JsonValue(&kEmptyObject);
}

Error needs_token() {
  return {Code::unauthorized,
          R"(this stream needs a token first: send {"op":"auth","body":{"token":"..."}})"};
}

Error needs_id(const std::string& kind) {
  return {Code::bad_request, "a " + kind + " needs an id, which its events carry", "/id"};
}

class StreamSession final : public Stream {
 public:
  StreamSession(Context& context, StreamOptions options)
      : context_(context),
        client_(std::move(options.client)),
        granted_(options.granted),
        authenticate_(std::move(options.authenticate)),
        outbox_(std::make_shared<Outbox>(Outbox::kMaxBacklogBytes + context.limits.answer_bytes,
                                         std::move(options.wake))),
        watches_(std::make_shared<Watches>(context, client_, outbox_)),
        follows_(std::make_shared<Follows>(context, outbox_)),
        request_id_(std::move(options.request_id)) {}

  ~StreamSession() override { StreamSession::close(); }

  void receive(service::Body text) override {
    const auto message = std::make_shared<Message>();
    message->bytes = text.size();
    message->text = std::move(text);
    outbox_->expect(message->bytes);
    parse(message);
    unrouted_.push_back(message);
    pump();
  }

  bool wants_input() override {
    pump();
    return outbox_->has_room(/*short_of_memory=*/context_.memory.available() == 0);
  }

  std::optional<std::string> next() override {
    pump();
    follows_->pump();
    return outbox_->take();
  }

  bool idle() override { return outbox_->idle(); }
  std::optional<StreamClose> closing() override { return outbox_->closing(); }

  void close() override {
    outbox_->close();
    watches_->end_all();
    follows_->end_all();
    unrouted_.clear();
    order_.clear();
    authenticate_ = nullptr;
  }

 private:
  // The operations that need the session, and so are not in the shared table.
  struct SessionOperation {
    std::string_view name;
    Access access;
    bool names_grid;
    void (StreamSession::*run)(const CallPtr& call, Message& message);
  };

  static std::span<const SessionOperation> session_operations() {
    static constexpr SessionOperation kTable[] = {
        {"move", Access::read, false, &StreamSession::run_move},
        {"watch", Access::read, true, &StreamSession::run_watch},
        {"unwatch", Access::read, false, &StreamSession::run_unwatch},
        {"follow", Access::read, true, &StreamSession::run_follow},
        {"unfollow", Access::read, false, &StreamSession::run_unfollow},
        {"auth", Access::open, false, &StreamSession::run_auth},
    };
    return kTable;
  }

  void parse(const std::shared_ptr<Message>& message) {
    if (message->bytes <= kInlineBytes) return message->parse(context_);
    if (granted_ == Access::open) return message->settle(needs_token());
    const Lane lane = Call::lane_for_json(message->bytes);
    const Clock::time_point due = last_start(context_.limits, message->arrived);
    const auto work = [message, &context = context_, outbox = outbox_, lane, due] {
      const bool late = lane == Lane::heavy && Clock::now() >= due;
      late ? message->settle(waited_too_long()) : message->parse(context);
      outbox->wake();
    };
    if (!context_.pool.submit(client_, lane, work, due)) {
      message->settle(overloaded());
    }
  }

  // Other threads only wake the transport, which then calls in, so all routing is on its thread.
  void pump() {
    order_.release();
    while (!unrouted_.empty() && unrouted_.front()->parsed.load(std::memory_order_acquire)) {
      const std::shared_ptr<Message> message = std::move(unrouted_.front());
      unrouted_.pop_front();
      const CallPtr call = call_for(message);
      call->guard([&] {
        const heap::Unrefused whole;  // The operation itself starts under a guard of its own.
        route(call, *message);
      });
    }
  }

  CallPtr call_for(const std::shared_ptr<Message>& message) {
    auto reply = [message, outbox = outbox_, &metrics = context_.metrics](Response&& response) {
      const bool failed = response.status >= 400;
      if (failed && message->undo) message->undo();
      const Clock::duration elapsed = Clock::now() - message->arrived;
      metrics.count_request(message->operation, response.status, elapsed);
      log_answer(*message, response, elapsed);
      outbox->answer(message->bytes, (failed ? wire::error_message : wire::result_message)(
                                         message->id, std::move(response.body)));
    };
    CallPtr call = std::make_shared<Call>(context_, client_, std::move(reply));
    call->arrived = message->arrived;
    call->request_bytes = message->bytes;
    call->over_stream = true;
    call->claim.note(static_cast<std::ptrdiff_t>(message->document_bytes));
    return call;
  }

  void route(const CallPtr& call, Message& message) {
    Result<JsonDocument>& document = *message.document;
    if (!document) return call->fail(document.error());
    const JsonValue root = call->document.emplace(std::move(*document)).root();
    message.id = wire::message_id(root);
    const Result<wire::Envelope> envelope = wire::read_envelope(root);
    if (!envelope) return call->fail(envelope.error());
    call->grid = envelope->grid.value_or("");
    call->fields = envelope->body.value_or(no_fields());
    if (log::enabled(log::Level::debug)) {
      message.request_id = request_id_of(message);
      message.grid = call->grid;
    }

    for (const Operation& operation : operations()) {
      if (!operation.on_stream || operation.name != envelope->op) continue;
      message.operation = operation.name;
      if (operation.access == Access::write) call->request_id = request_id_of(message);
      if (permit(*call, operation.access, operation.names_grid())) run_shared(operation, call);
      return;
    }
    for (const SessionOperation& operation : session_operations()) {
      if (operation.name != envelope->op) continue;
      message.operation = operation.name;
      if (permit(*call, operation.access, operation.names_grid)) {
        (this->*operation.run)(call, message);
      }
      return;
    }
    call->fail(unknown_operation(envelope->op));
  }

  std::string request_id_of(const Message& message) const {
    std::string_view own = message.id;
    if (own == "null") return request_id_;
    if (own.starts_with('"')) own = own.substr(1, own.size() - 2);
    return request_id_ + '/' + std::string(own);
  }

  static Error unknown_operation(std::string_view name) {
    std::vector<std::string_view> known;
    for (const Operation& operation : operations()) {
      if (operation.on_stream) known.push_back(operation.name);
    }
    for (const SessionOperation& operation : session_operations()) known.push_back(operation.name);
    return {Code::bad_request, text::unknown_name("op", name, known), "/op"};
  }

  // Returns false if it has answered with an error.
  bool permit(Call& call, Access needed, bool names_grid) const {
    if (granted_ < needed) {
      call.fail(granted_ == Access::open
                    ? needs_token()
                    : Error{Code::forbidden, "this stream's token may only read"});
    } else if (names_grid && call.grid.empty()) {
      call.fail({Code::bad_request, "grid is required", "/grid"});
    }
    return !call.answered();
  }

  void run_shared(const Operation& operation, const CallPtr& call) {
    GridOrder::Kind kind = GridOrder::Kind::query;
    if (operation.access == Access::write) {
      // A large edit is decoded in the pool, where the next could overtake it.
      kind =
          call->request_bytes <= kInlineBytes ? GridOrder::Kind::edit : GridOrder::Kind::exclusive;
    }
    order_.run(call, kind, [&operation, call] {
      if (admit(operation, *call)) call->decode([&operation, call] { operation.run(call); });
    });
  }

  void run_watch(const CallPtr& call, Message& message) {
    if (message.id == "null") return call->fail(needs_id("watch"));
    const Result<Watches::WatchPtr> added = watches_->add(message.id, *call);
    if (!added) return call->fail(added.error());
    message.undo = [all = std::weak_ptr(watches_), watch = *added] {
      if (const auto watches = all.lock()) watches->end(watch);
    };
    order_.run(call, GridOrder::Kind::exclusive, [watches = watches_, watch = *added, call] {
      call->decode([watches, watch, call] { watches->begin(watch, call); });
    });
  }

  void run_move(const CallPtr& call, Message& message) {
    const Result<wire::WatchCommand> command = wire::read_move(call->fields);
    if (!command) return call->fail(command.error());
    const Result<Watches::WatchPtr> found = watches_->find(command->watch);
    if (!found) return call->fail(found.error());
    message.grid = call->grid = (*found)->grid;
    order_.run(call, GridOrder::Kind::query,
               [watches = watches_, watch = *found, call, move = command->move] {
                 watches->move(watch, call, move);
               });
  }

  void run_unwatch(const CallPtr& call, Message&) {
    const Result<wire::WatchCommand> command = wire::read_unwatch(call->fields);
    if (!command) return call->fail(command.error());
    const Result<Watches::WatchPtr> found = watches_->find(command->watch);
    if (!found) return call->fail(found.error());
    watches_->end(*found);
    call->respond_json(R"({"watch":)" + command->watch + "}");
  }

  void run_follow(const CallPtr& call, Message& message) {
    if (message.id == "null") return call->fail(needs_id("follow"));
    const Result<Follows::FollowPtr> added = follows_->add(message.id);
    if (!added) return call->fail(added.error());
    message.undo = [all = std::weak_ptr(follows_), follow = *added] {
      if (const auto follows = all.lock()) follows->end(follow);
    };
    order_.run(call, GridOrder::Kind::exclusive,
               [follows = follows_, follow = *added, call] { follows->begin(follow, call); });
  }

  void run_unfollow(const CallPtr& call, Message&) {
    const Result<std::string> id = wire::read_unfollow(call->fields);
    if (!id) return call->fail(id.error());
    const Result<Follows::FollowPtr> found = follows_->find(*id);
    if (!found) return call->fail(found.error());
    follows_->end(*found);
    call->respond_json(R"({"follow":)" + *id + "}");
  }

  void run_auth(const CallPtr& call, Message&) {
    constexpr int kMostWrongTokens = 10;
    constexpr std::uint16_t kPolicyViolation = 1008;
    const Result<std::string> token = wire::read_auth(call->fields);
    if (!token) return call->fail(token.error());
    const Access access = authenticate_ ? authenticate_(*token) : granted_;
    if (access == Access::open) {
      call->fail({Code::unauthorized, "the token is wrong", "/token"});
      if (++wrong_tokens_ >= kMostWrongTokens) {
        outbox_->end_with({kPolicyViolation, "too many wrong tokens"});
      }
      return;
    }
    granted_ = access;
    call->respond_json(access == Access::write ? R"({"access":"write"})" : R"({"access":"read"})");
  }

  Context& context_;
  const std::shared_ptr<service::Client> client_;
  Access granted_;
  std::function<Access(std::string_view)> authenticate_;
  int wrong_tokens_ = 0;
  const std::shared_ptr<Outbox> outbox_;
  const std::shared_ptr<Watches> watches_;
  const std::shared_ptr<Follows> follows_;
  const std::string request_id_;
  std::deque<std::shared_ptr<Message>> unrouted_;  // Behind one that the pool is still parsing.
  GridOrder order_;
};

}  // namespace

std::shared_ptr<Stream> make_stream(Context& context, StreamOptions options) {
  return std::make_shared<StreamSession>(context, std::move(options));
}

}  // namespace gridpath::api
