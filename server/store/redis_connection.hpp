#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/task.hpp"
#include "server/store/address.hpp"

struct redisAsyncContext;

namespace qiguan::store {

struct RedisReply {
  enum class Kind : std::uint8_t { nil, text, number, array, error };
  Kind kind = Kind::nil;
  std::string text;  // also of an error, be it Redis's or a lost connection
  std::int64_t number = 0;
  std::vector<RedisReply> items;
};

// hiredis on the event loop. The commands of one turn go out in one write.
class RedisConnection {
 public:
  // If Redis says nothing for this long while it owes a reply, the connection is given up.
  static constexpr Ms kPatienceMs = 2 * kSecondMs;

  RedisConnection(Loop& loop, Clock& clock, Address address);
  ~RedisConnection();

  // Drops the present connection, if any, and starts another. Commands may be sent at once.
  void reopen();
  bool is_open() const { return context_ != nullptr; }

  // `done` is called in a later turn of the loop.
  void send(const std::vector<std::string_view>& command, std::function<void(RedisReply)> done);

 private:
  struct Watch;

  void deliver(RedisReply reply);
  void close(const std::string& cause);
  void on_closed(const std::string& cause);

  Loop& loop_;
  Address address_;
  redisAsyncContext* context_ = nullptr;
  std::shared_ptr<Watch> watch_;
  std::deque<std::function<void(RedisReply)>> waiting_;
  std::string last_failure_ = "not connected";
  Alarm silence_;
};

}  // namespace qiguan::store
