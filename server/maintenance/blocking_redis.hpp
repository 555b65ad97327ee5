#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/base/system_clock.hpp"
#include "server/store/redis_connection.hpp"

namespace qiguan::maintenance {

// Runs the loop until these tasks, started in this order, have ended. Throws what the first to fail threw.
void run_to_end(Loop& loop, std::vector<Task<>> tasks);
void run_to_end(Loop& loop, Task<> task);

// A connection for a command that has nothing else to do meanwhile. It throws Unavailable.
class BlockingRedis {
 public:
  // A later version that lays the keys out otherwise must put a higher number in qiguan:format.
  static constexpr std::int64_t kKnownFormat = 1;

  explicit BlockingRedis(const store::Address& address);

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
};

}  // namespace qiguan::maintenance
