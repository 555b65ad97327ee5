#include "server/store/redis_subscriptions.hpp"

namespace qiguan::store {

RedisSubscriptions::RedisSubscriptions(Loop& loop, Clock& clock, const Address& address)
    : prefix_("qiguan:" + (address.database.empty() ? "0" : address.database) + ':'),
      connection_(loop, clock, address) {
  connection_.on_message = [this](const std::string& message) {
    if (on_message) on_message(message);
  };
}

Task<> RedisSubscriptions::reconnect(Endpoint primary) {
  ready_ = false;
  connection_.open(primary);
  co_await connection_.call(redis_command("PING"));
  ready_ = true;
  for (const std::string& channel : channels_) subscribe(channel);
  co_await catch_up();
}

void RedisSubscriptions::check() {
  if (is_ready()) connection_.send({"PING"});
}

void RedisSubscriptions::add(const std::string& channel) {
  if (channels_.insert(channel).second && is_ready()) subscribe(channel);
}

void RedisSubscriptions::subscribe(const std::string& channel) {
  connection_.send({"SUBSCRIBE", full_name(channel)}, [this](const RedisReply& reply) {
    if (reply.kind != RedisReply::Kind::error) return;
    ready_ = false;
    refusal_ = "can't subscribe to the channels qiguan:*: " + reply.text;
  });
}

void RedisSubscriptions::remove(const std::string& channel) {
  if (channels_.erase(channel) > 0 && is_ready()) connection_.send({"UNSUBSCRIBE", full_name(channel)});
}

Task<> RedisSubscriptions::catch_up() {
  if (!ready_) throw connection_.failure("not connected");
  co_await connection_.call(redis_command("PING"));
  if (!ready_) throw connection_.failure(refusal_);
}

}  // namespace qiguan::store
