#include "server/store/redis_connection.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>
#include <hiredis/hiredis.h>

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
      reply.items.reserve(raw.elements);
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

RedisConnection::RedisConnection(Loop& loop, Clock& clock, const Address& address)
    : loop_(loop),
      clock_(clock),
      user_(address.user),
      password_(address.password),
      endpoint_(address.endpoint),
      socket_(loop, address.tls, *this),
      silence_(clock, [this] { check_silence(); }) {}

void RedisConnection::open(const Endpoint& endpoint) {
  close("reconnecting");
  endpoint_ = endpoint;
  reader_.reset(redisReaderCreate(), redisReaderFree);
  socket_.open(endpoint);
  logging_in_ = !user_.empty() || !password_.empty();
  if (logging_in_) user_.empty() ? send({"AUTH", password_}) : send({"AUTH", user_, password_});
}

void RedisConnection::close(const std::string& cause) {
  if (!is_open()) return;
  last_failure_ = cause;
  socket_.close();
  silence_.cancel();
  reader_.reset();
  unsent_.clear();
  held_.clear();
  next_wait_.reset();
  replies_before_wait_ = 0;
  for (Done& done : std::exchange(waiting_, {})) send({}, std::move(done));
}

void RedisConnection::send(std::span<const std::string_view> command, Done done) {
  if (!is_open()) {
    if (done)
      post(loop_, [done = std::move(done), cause = last_failure_] {
        done({RedisReply::Kind::error, cause});
      });
    return;
  }
  append(command);
  if (replies_before_wait_ == 0) socket_.await_writable();
  if (waiting_.empty()) silent_since_ = clock_.now_ms();
  silence_.set_by(silent_since_ + kPatienceMs);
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
  return Unavailable("Redis at " + endpoint_.host_and_port() + ": " + cause);
}

void RedisConnection::append(std::span<const std::string_view> command) {
  append_length(unsent_, '*', command.size());
  for (const std::string_view word : command) {
    append_length(unsent_, '$', word.size());
    unsent_.append(word) += "\r\n";
  }
}

void RedisConnection::on_writable() {
  if (unsent_.empty() || replies_before_wait_ > 0) return;
  if (const std::optional<Wait> wait = std::exchange(next_wait_, std::nullopt)) {
    const std::string replicas = std::to_string(wait->replicas);
    const std::string timeout = std::to_string(wait->timeout_ms);
    append(std::to_array<std::string_view>({"WAIT", replicas, timeout}));
    replies_before_wait_ = waiting_.size();
  }
  socket_.write(unsent_);
}

void RedisConnection::on_input(std::string_view bytes) {
  // Whoever gets a reply may close the connection, or open another.
  const std::shared_ptr<redisReader> reader = reader_;
  redisReaderFeed(reader.get(), bytes.data(), bytes.size());
  while (reader == reader_) {
    void* raw = nullptr;
    if (redisReaderGetReply(reader.get(), &raw) != REDIS_OK) return close("it does not speak as Redis does");
    if (!raw) break;
    RedisReply reply = copy_of(*static_cast<redisReply*>(raw));
    freeReplyObject(raw);
    deliver(std::move(reply));
  }
  silent_since_ = clock_.now_ms();
}

void RedisConnection::deliver(RedisReply reply) {
  if (on_message && reply.items.size() == 3 && reply.items[0].text == "message")
    return on_message(reply.items[2].text);
  const bool login_refused = std::exchange(logging_in_, false) && reply.kind == RedisReply::Kind::error;
  // After a failover the former primary keeps its clients, while the address leads to the new one.
  if (waiting_.empty() || login_refused || is_from_replica(reply)) return close(reply.text);
  if (replies_before_wait_ == 0) return hand_over(std::move(reply));
  if (held_.size() == replies_before_wait_) return end_wait(reply);
  held_.push_back(std::move(reply));
}

void RedisConnection::end_wait(const RedisReply& reply) {
  // Such as when the primary has been deposed meanwhile.
  if (reply.kind != RedisReply::Kind::number) return close("WAIT failed: " + reply.text);
  replies_before_wait_ = 0;
  if (on_replicated) on_replicated(reply.number);
  // NOLINTNEXTLINE(modernize-loop-convert): closing empties it
  for (std::size_t i = 0; i < held_.size(); ++i) hand_over(std::move(held_[i]));
  held_.clear();
  if (!unsent_.empty()) socket_.await_writable();
}

void RedisConnection::hand_over(RedisReply reply) {
  const Done done = std::move(waiting_.front());
  waiting_.pop_front();
  if (done) done(std::move(reply));
}

// Ringing in vain now and then is cheaper than moving the alarm with each reply.
void RedisConnection::check_silence() {
  if (waiting_.empty()) return;
  if (clock_.now_ms() - silent_since_ < kPatienceMs) return silence_.set_at(silent_since_ + kPatienceMs);
  close(socket_.cause_of_silence());
}

}  // namespace qiguan::store
