#pragma once

#include <optional>
#include <string>

#include "server/store/redis_client.hpp"
#include "server/store/redis_sentinels.hpp"
#include "server/store/redis_subscriptions.hpp"

namespace qiguan::store {

// Keeps a node's two connections, for commands and for subscriptions, on whichever Redis is the primary.
class RedisLink {
 public:
  RedisLink(Loop& loop, Clock& clock, const Address& address, ReplicaWait wait);

  RedisClient& client() { return client_; }
  RedisSubscriptions& subscriptions() { return subscriptions_; }

  // Before each heartbeat. Gives whether it had to connect anew. Throws Unavailable.
  Task<bool> keep_up(bool is_server);
  // A node that was frozen along with its primary may wake beside a deposed one, which fences nothing. So it
  // drops the connection, to ask the Sentinels first. Gives whether it did.
  bool leave_if_outdated();

 private:
  void leave_for(const Endpoint& successor);

  Endpoint primary_;
  std::optional<RedisSentinels> sentinels_;
  RedisClient client_;
  RedisSubscriptions subscriptions_;
  std::string subscribed_at_run_;
  bool is_server_ = false;  // a command leaves the loop standing between its steps
};

}  // namespace qiguan::store
