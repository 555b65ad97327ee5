#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/refusal.hpp"
#include "server/base/task.hpp"
#include "server/store/address.hpp"
#include "server/store/redis_socket.hpp"

// hiredis's.
struct redisReader;

namespace qiguan::store {

struct RedisReply {
  enum class Kind : std::uint8_t { nil, text, number, array, error };
  Kind kind = Kind::nil;
  std::string text;  // also of an error, be it Redis's or a lost connection
  std::int64_t number = 0;
  std::vector<RedisReply> items;
};

// Commands to a Redis or a Sentinel, with hiredis's parser for the replies. Its asynchronous client would
// look names up on the loop, and can't ping while subscribed. The commands of one turn go out in one write.
class RedisConnection final : RedisSocket::Listener {
 public:
  // If Redis says nothing for this long while it owes a reply, the connection is given up.
  static constexpr Ms kPatienceMs = 2 * kSecondMs;
  using Done = std::function<void(RedisReply)>;

  // Takes the login and the TLS options from `address`.
  RedisConnection(Loop& loop, Clock& clock, const Address& address);

  // If set, gets what is published, which is no reply to anything.
  std::function<void(const std::string& message)> on_message;
  // Gets the answer to each WAIT: how many replicas have all that was written.
  std::function<void(std::int64_t replicas)> on_replicated;

  // Drops the present connection, if any, makes another and logs in. Commands may follow at once, and fail
  // with the cause if this does.
  void open(const Endpoint& endpoint);
  // What has no reply yet fails with this cause.
  void close(const std::string& cause);
  bool is_open() const { return socket_.is_open(); }
  const Endpoint& endpoint() const { return endpoint_; }

  // `done`, which may be null, is called in a later turn of the loop, and in the order of sending.
  void send(std::span<const std::string_view> command, Done done);
  void send(std::initializer_list<std::string_view> command, Done done = nullptr) {
    send({command.begin(), command.size()}, std::move(done));
  }
  // Gives an error as a reply.
  Task<RedisReply> ask(std::vector<std::string> command);
  // Throws Unavailable for an error.
  Task<RedisReply> call(std::vector<std::string> command);

  // Ends the next write with one WAIT. No reply is handed over, and nothing more is written, until that is
  // answered: Redis would not read on anyway, and so the commands that gather meanwhile share the next WAIT.
  void wait_for_replicas(std::int64_t count, Ms timeout_ms) { next_wait_ = Wait{count, timeout_ms}; }

  Unavailable failure(const std::string& cause) const;

 private:
  struct Wait {
    std::int64_t replicas = 0;
    Ms timeout_ms = 0;
  };

  void on_writable() override;
  void on_input(std::string_view bytes) override;
  void on_failure(const std::string& cause) override { close(cause); }
  void append(std::span<const std::string_view> command);
  void deliver(RedisReply reply);
  void end_wait(const RedisReply& reply);
  void hand_over(RedisReply reply);
  void check_silence();

  Loop& loop_;
  Clock& clock_;
  std::string user_;
  std::string password_;
  Endpoint endpoint_;
  RedisSocket socket_;
  std::shared_ptr<redisReader> reader_;
  std::string unsent_;
  std::deque<Done> waiting_;
  bool logging_in_ = false;  // the first reply is that to AUTH
  std::optional<Wait> next_wait_;
  std::size_t replies_before_wait_ = 0;  // while a WAIT is under way
  std::vector<RedisReply> held_;         // those of them that have come
  std::string last_failure_ = "not connected";
  Ms silent_since_ = 0;
  Alarm silence_;
};

template <class... Parts>
std::vector<std::string> redis_command(const Parts&... parts) {
  return {std::string(parts)...};
}

}  // namespace qiguan::store
