#include "server/store/redis_connection.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>
#include <hiredis/hiredis.h>
#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/write.hpp>

namespace qiguan::store {
namespace {

RedisReply copy_of(const redisReply& raw) {
  RedisReply reply;
  switch (raw.type) {
    case REDIS_REPLY_NIL:
      break;
    case REDIS_REPLY_INTEGER:
      reply.kind = RedisReply::Kind::number;
      reply.number = raw.integer;
      break;
    case REDIS_REPLY_ARRAY:
      reply.kind = RedisReply::Kind::array;
      for (std::size_t i = 0; i < raw.elements; ++i) reply.items.push_back(copy_of(*raw.element[i]));
      break;
    default:
      reply.kind = raw.type == REDIS_REPLY_ERROR ? RedisReply::Kind::error : RedisReply::Kind::text;
      reply.text.assign(raw.str, raw.len);
  }
  return reply;
}

// Redis 6 puts words of its own before the error of a script's command.
bool is_from_replica(const RedisReply& reply) {
  return reply.kind == RedisReply::Kind::error && (reply.text.find("READONLY ") != std::string::npos ||
                                                   reply.text.find("MASTERDOWN ") != std::string::npos);
}

void append_length(std::string& out, char mark, std::size_t length) {
  const fmt::format_int digits(length);
  (out += mark).append(digits.data(), digits.size()) += "\r\n";
}

}  // namespace

// One attempt to be connected. Once it is given up it has no owner, and what it has under way ends unheard.
struct RedisConnection::Wire : std::enable_shared_from_this<Wire> {
  using Tcp = boost::asio::ip::tcp;
  using Error = boost::system::error_code;

  explicit Wire(RedisConnection& connection)
      : owner(&connection), resolver(connection.loop_), socket(connection.loop_.get_executor()) {}

  void connect() {
    resolver.async_resolve(owner->address_.host, std::to_string(owner->address_.port),
                           [self = shared_from_this()](const Error& error, const auto& endpoints) {
                             if (self->goes_on(error)) self->connect(endpoints);
                           });
  }

  void connect(const Tcp::resolver::results_type& endpoints) {
    async_connect(socket, endpoints, [self = shared_from_this()](Error error, const Tcp::endpoint&) {
      if (!self->goes_on(error)) return;
      self->socket.set_option(Tcp::no_delay(true), error);
      self->write();
      self->read();
    });
  }

  void write_soon() {
    if (!std::exchange(writing, true)) post(owner->loop_, [self = shared_from_this()] { self->write(); });
  }

  void write() {
    writing = owner && !unsent.empty();
    if (!writing) return;
    sending.clear();
    sending.swap(unsent);
    async_write(socket, boost::asio::buffer(sending),
                [self = shared_from_this()](const Error& error, std::size_t) {
                  if (self->goes_on(error)) self->write();
                });
  }

  void read() {
    socket.async_read_some(boost::asio::buffer(input),
                           [self = shared_from_this()](const Error& error, std::size_t size) {
                             if (self->goes_on(error)) self->parse(size);
                           });
  }

  void parse(std::size_t size) {
    redisReaderFeed(reader.get(), input.data(), size);
    while (owner) {
      void* raw = nullptr;
      if (redisReaderGetReply(reader.get(), &raw) != REDIS_OK)
        return owner->close("it does not speak as Redis does");
      if (!raw) break;
      RedisReply reply = copy_of(*static_cast<redisReply*>(raw));
      freeReplyObject(raw);
      owner->deliver(std::move(reply));
    }
    if (!owner) return;
    if (owner->waiting_.empty()) {
      owner->silence_.cancel();
    } else {
      owner->silence_.set_in(kPatienceMs);
    }
    read();
  }

  void give_up() {
    owner = nullptr;
    Error ignored;
    socket.close(ignored);
  }

  bool goes_on(const Error& error) const {
    if (owner && error) owner->close(error.message());
    return owner != nullptr;
  }

  RedisConnection* owner;
  Tcp::resolver resolver;
  boost::asio::basic_stream_socket<Tcp, Loop::executor_type> socket;
  std::unique_ptr<redisReader, decltype(&redisReaderFree)> reader{redisReaderCreate(), redisReaderFree};
  std::array<char, std::size_t{32} * 1024> input{};
  std::string unsent;
  std::string sending;
  bool writing = true;  // nothing can be written before it is connected
};

RedisConnection::RedisConnection(Loop& loop, Clock& clock, Address address)
    : loop_(loop), address_(std::move(address)), silence_(clock, [this] { close("it does not answer"); }) {}

RedisConnection::~RedisConnection() {
  if (wire_) wire_->give_up();
}

Task<> RedisConnection::reopen() {
  close("reconnecting");
  wire_ = std::make_shared<Wire>(*this);
  wire_->connect();
  if (!address_.user.empty()) {
    co_await call(redis_command("AUTH", address_.user, address_.password));
  } else if (!address_.password.empty()) {
    co_await call(redis_command("AUTH", address_.password));
  }
}

void RedisConnection::send(std::span<const std::string_view> command, Done done) {
  if (!wire_) {
    if (done)
      post(loop_, [done = std::move(done), cause = last_failure_] {
        done({RedisReply::Kind::error, cause});
      });
    return;
  }
  append_length(wire_->unsent, '*', command.size());
  for (const std::string_view word : command) {
    append_length(wire_->unsent, '$', word.size());
    wire_->unsent.append(word) += "\r\n";
  }
  wire_->write_soon();
  if (!silence_.is_set()) silence_.set_in(kPatienceMs);
  waiting_.push_back(std::move(done));
}

Task<RedisReply> RedisConnection::ask(std::vector<std::string> command) {
  co_return co_await suspend<RedisReply>([&](Resume<RedisReply> resume) {
    send(std::vector<std::string_view>(command.begin(), command.end()),
         [resume = std::move(resume)](RedisReply reply) { resume(nullptr, std::move(reply)); });
  });
}

Task<RedisReply> RedisConnection::call(std::vector<std::string> command) {
  RedisReply reply = co_await ask(std::move(command));
  if (reply.kind == RedisReply::Kind::error) throw failure(reply.text);
  co_return reply;
}

Unavailable RedisConnection::failure(const std::string& cause) const {
  return Unavailable("Redis at " + address_.host_and_port() + ": " + cause);
}

void RedisConnection::deliver(RedisReply reply) {
  if (on_message && reply.items.size() == 3 && reply.items[0].text == "message")
    return on_message(reply.items[2].text);
  // After a failover the former primary keeps its clients, while the address leads to the new one.
  if (waiting_.empty() || is_from_replica(reply)) return close(reply.text);
  const Done done = std::move(waiting_.front());
  waiting_.pop_front();
  if (done) done(std::move(reply));
}

void RedisConnection::close(const std::string& cause) {
  if (!wire_) return;
  last_failure_ = cause;
  silence_.cancel();
  std::exchange(wire_, nullptr)->give_up();
  for (Done& done : std::exchange(waiting_, {})) send({}, std::move(done));
}

}  // namespace qiguan::store
