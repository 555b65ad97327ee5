#pragma once

#include <string>
#include <unordered_set>

#include "server/store/redis_connection.hpp"
#include "server/store/subscriptions.hpp"

namespace qiguan::store {

// On a connection of their own, as Redis takes no other commands on one that subscribes.
class RedisSubscriptions final : public Subscriptions {
 public:
  RedisSubscriptions(Loop& loop, Clock& clock, const Address& address);

  // Channels are the same in all of a Redis's databases, so the name says which is meant.
  std::string full_name(const std::string& channel) const { return prefix_ + channel; }
  bool is_ready() const { return ready_ && connection_.is_open(); }
  // Throws Unavailable.
  Task<> reconnect(Endpoint primary);
  void close(const std::string& cause) { connection_.close(cause); }
  // A connection that only listens would never notice that it is dead.
  void check();

  void add(const std::string& channel) override;
  void remove(const std::string& channel) override;
  Task<> catch_up() override;

 private:
  void subscribe(const std::string& channel);

  std::string prefix_;
  RedisConnection connection_;
  std::unordered_set<std::string> channels_;
  std::string refusal_;
  bool ready_ = false;
};

}  // namespace qiguan::store
