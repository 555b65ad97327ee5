#include "server/store/redis_link.hpp"

#include <spdlog/spdlog.h>

namespace qiguan::store {

RedisLink::RedisLink(Loop& loop, Clock& clock, const Address& address, ReplicaWait wait)
    : primary_(address.endpoint), client_(loop, clock, address, wait), subscriptions_(loop, clock, address) {
  if (!address.has_sentinels()) return;
  sentinels_.emplace(loop, clock, address).on_switch = [this](const Endpoint& successor) {
    leave_for(successor);
  };
}

Task<bool> RedisLink::keep_up(bool is_server) {
  is_server_ = is_server;
  leave_if_outdated();
  const bool reconnects = !client_.is_ready() || !subscriptions_.is_ready();
  if (!client_.is_ready()) {
    if (sentinels_) primary_ = co_await sentinels_->find_primary();
    co_await client_.reconnect(primary_);
  }
  // A subscriber that stayed on a former primary would get no error.
  if (!subscriptions_.is_ready() || subscribed_at_run_ != client_.run_id()) {
    co_await subscriptions_.reconnect(primary_);
    subscribed_at_run_ = client_.run_id();
  }
  // Nothing else waits to hear whether a message was refused.
  if (reconnects) co_await client_.call(redis_command("PUBLISH", subscriptions_.full_name("nobody"), ""));
  subscriptions_.check();

  if (sentinels_ || client_.replicas().are_too_few()) co_await client_.observe_replicas();
  // This is how it looks from the smaller side of a split network, where playing on would fork battles.
  if (sentinels_ && client_.replicas().has_lost_any(sentinels_->known_replicas()) &&
      !sentinels_->vouch_for_primary()) {
    throw client_.failure(
        "it has lost a replica, and no Sentinel with a quorum confirms that it is still the primary");
  }
  co_return reconnects;
}

bool RedisLink::leave_if_outdated() {
  if (!sentinels_ || !is_server_ || !sentinels_->may_be_outdated()) return false;
  client_.close("this node stood still, and may have missed a failover");
  return true;
}

// The former primary may be frozen, or go on taking writes for a while.
void RedisLink::leave_for(const Endpoint& successor) {
  if (primary_.host.empty()) return;  // this node is yet to connect
  const std::string cause = "Sentinel has made " + successor.host_and_port() + " the primary";
  spdlog::warn("{}.", cause);
  client_.close(cause);
  subscriptions_.close(cause);
}

}  // namespace qiguan::store
