#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/refusal.hpp"
#include "server/base/task.hpp"
#include "server/store/address.hpp"

namespace qiguan::store {

struct RedisReply {
  enum class Kind : std::uint8_t { nil, text, number, array, error };
  Kind kind = Kind::nil;
  std::string text;  // also of an error, be it Redis's or a lost connection
  std::int64_t number = 0;
  std::vector<RedisReply> items;
};

// A socket to Redis, read by hiredis's parser. Its asynchronous client would look names up on the loop, and
// can't ping while subscribed. The commands of one turn go out in one write.
class RedisConnection {
 public:
  // If Redis says nothing for this long while it owes a reply, the connection is given up.
  static constexpr Ms kPatienceMs = 2 * kSecondMs;
  using Done = std::function<void(RedisReply)>;

  RedisConnection(Loop& loop, Clock& clock, Address address);
  ~RedisConnection();

  // If set, gets what is published, which is no reply to anything.
  std::function<void(const std::string& message)> on_message;

  // Drops the present connection, if any, makes another and logs in. Throws Unavailable.
  Task<> reopen();
  bool is_open() const { return wire_ != nullptr; }

  // `done`, which may be null, is called in a later turn of the loop.
  void send(std::span<const std::string_view> command, Done done);
  void send(std::initializer_list<std::string_view> command, Done done = nullptr) {
    send({command.begin(), command.size()}, std::move(done));
  }
  // Gives an error as a reply.
  Task<RedisReply> ask(std::vector<std::string> command);
  // Throws Unavailable for an error.
  Task<RedisReply> call(std::vector<std::string> command);

  Unavailable failure(const std::string& cause) const;

 private:
  struct Wire;

  void deliver(RedisReply reply);
  void close(const std::string& cause);

  Loop& loop_;
  Address address_;
  std::shared_ptr<Wire> wire_;
  std::deque<Done> waiting_;
  std::string last_failure_ = "not connected";
  Alarm silence_;
};

template <class... Parts>
std::vector<std::string> redis_command(const Parts&... parts) {
  return {std::string(parts)...};
}

}  // namespace qiguan::store
