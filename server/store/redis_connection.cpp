#include "server/store/redis_connection.hpp"

#include <utility>

#include <hiredis/async.h>
#include <boost/asio/posix/stream_descriptor.hpp>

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

}  // namespace

// Tells hiredis when its socket can be read or written. hiredis owns the descriptor and closes it.
struct RedisConnection::Watch : std::enable_shared_from_this<Watch> {
  using Descriptor = boost::asio::posix::stream_descriptor;

  Watch(RedisConnection& connection, redisAsyncContext& watched)
      : owner(connection), context(&watched), socket(connection.loop_, watched.c.fd) {
    watched.ev.data = this;
    watched.ev.addRead = [](void* self) { static_cast<Watch*>(self)->want_read(); };
    watched.ev.addWrite = [](void* self) { static_cast<Watch*>(self)->want_write(); };
    watched.ev.cleanup = [](void* self) { static_cast<Watch*>(self)->stop(); };
  }

  void want_read() {
    if (std::exchange(reading, true)) return;
    socket.async_wait(Descriptor::wait_read, [self = shared_from_this()](const boost::system::error_code&) {
      self->reading = false;
      if (self->context) redisAsyncHandleRead(self->context);
    });
  }

  void want_write() {
    if (std::exchange(writing, true)) return;
    auto write = [self = shared_from_this()](const boost::system::error_code& = {}) {
      self->writing = false;
      if (!self->context) return;
      self->in_write = true;
      redisAsyncHandleWrite(self->context);
      self->in_write = false;
    };
    // Asked from inside a write, the socket is full. Otherwise the end of this turn will do.
    if (in_write || !(context->c.flags & REDIS_CONNECTED)) {
      socket.async_wait(Descriptor::wait_write, write);
    } else {
      post(owner.loop_, write);
    }
  }

  void stop() {
    if (!context) return;
    socket.release();
    const auto* failed = std::exchange(context, nullptr);
    owner.on_closed(failed->c.err != 0 ? failed->c.errstr : owner.last_failure_);
  }

  RedisConnection& owner;
  redisAsyncContext* context;
  Descriptor socket;
  bool reading = false;
  bool writing = false;
  bool in_write = false;
};

RedisConnection::RedisConnection(Loop& loop, Clock& clock, Address address)
    : loop_(loop), address_(std::move(address)), silence_(clock, [this] { close("it does not answer"); }) {}

RedisConnection::~RedisConnection() {
  waiting_.clear();
  close("the server is stopping");
}

void RedisConnection::reopen() {
  close("reconnecting");
  redisAsyncContext* context = redisAsyncConnect(address_.host.c_str(), address_.port);
  if (!context) throw std::bad_alloc();
  if (context->err != 0) {
    last_failure_ = context->errstr;
    redisAsyncFree(context);
    return;
  }
  context_ = context;
  context->data = this;
  watch_ = std::make_shared<Watch>(*this, *context);
}

void RedisConnection::send(const std::vector<std::string_view>& command,
                           std::function<void(RedisReply)> done) {
  std::vector<const char*> words;
  std::vector<std::size_t> sizes;
  for (const std::string_view word : command) {
    words.push_back(word.empty() ? "" : word.data());
    sizes.push_back(word.size());
  }
  const auto on_reply = [](redisAsyncContext* context, void* reply, void*) {
    // Without a reply the connection is being freed, and on_closed() answers all who wait.
    if (reply)
      static_cast<RedisConnection*>(context->data)->deliver(copy_of(*static_cast<redisReply*>(reply)));
  };
  if (!context_ || redisAsyncCommandArgv(context_, on_reply, nullptr, static_cast<int>(words.size()),
                                         words.data(), sizes.data()) != REDIS_OK) {
    post(loop_, [done = std::move(done), cause = last_failure_] { done({RedisReply::Kind::error, cause}); });
    return;
  }
  if (waiting_.empty()) silence_.set_in(kPatienceMs);
  waiting_.push_back(std::move(done));
}

void RedisConnection::deliver(RedisReply reply) {
  auto done = std::move(waiting_.front());
  waiting_.pop_front();
  if (waiting_.empty()) {
    silence_.cancel();
  } else {
    silence_.set_in(kPatienceMs);
  }
  // Not from inside hiredis, which is C and in the middle of reading.
  post(loop_, [done = std::move(done), reply = std::move(reply)]() mutable { done(std::move(reply)); });
}

void RedisConnection::close(const std::string& cause) {
  if (!context_) return;
  last_failure_ = cause;
  redisAsyncFree(context_);
}

void RedisConnection::on_closed(const std::string& cause) {
  context_ = nullptr;
  last_failure_ = cause;
  while (!waiting_.empty()) deliver({RedisReply::Kind::error, last_failure_});
}

}  // namespace qiguan::store
