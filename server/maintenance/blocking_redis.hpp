#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/base/system_clock.hpp"
#include "server/store/redis_connection.hpp"
#include "server/store/redis_info.hpp"
#include "server/store/redis_sentinels.hpp"

namespace qiguan::maintenance {

// Runs the loop until these tasks, started in this order, have ended. Throws what the first to fail threw.
void run_to_end(Loop& loop, std::vector<Task<>> tasks);
void run_to_end(Loop& loop, Task<> task);

// What each of the address's Sentinels says.
std::vector<store::RedisSentinels::Report> survey_sentinels(const store::Address& address);

// A connection for a command that has nothing else to do meanwhile. It stays with the server that the address
// or its Sentinels name at first, and throws Unavailable.
class BlockingRedis {
 public:
  // A later version that lays the keys out otherwise must put a higher number in qiguan:format.
  static constexpr std::int64_t kKnownFormat = 1;

  explicit BlockingRedis(const store::Address& address);

  const store::Endpoint& endpoint() const { return connection_.endpoint(); }
  // As of connecting.
  const store::RedisInfo& info() const { return info_; }

  // Gives an error as a reply.
  store::RedisReply ask(std::vector<std::string> command);
  store::RedisReply call(std::vector<std::string> command);

  // Throws store::ForeignData.
  void refuse_newer_format();
  // Whether a node has ever run on it.
  bool holds_site();

 private:
  Loop loop_{1};
  SystemClock clock_{loop_};
  store::RedisConnection connection_;
  store::RedisInfo info_;
};

}  // namespace qiguan::maintenance
