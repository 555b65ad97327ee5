#include "server/cluster/bus.hpp"

#include <spdlog/spdlog.h>

namespace qiguan::cluster {
namespace {

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(text.size(), word.size() + 1));
  return word;
}

}  // namespace

Bus::Bus(store::LiveStore& live, std::string node) : live_(live), node_(std::move(node)) {
  store::Subscriptions& subscriptions = live.subscriptions();
  subscriptions.on_message = [this](const std::string& message) { receive(message); };
  subscriptions.add(kBroadcastChannel);
  subscriptions.add(store::node_channel(node_));
}

void Bus::rename(std::string node) {
  live_.subscriptions().remove(store::node_channel(node_));
  node_ = std::move(node);
  live_.subscriptions().add(store::node_channel(node_));
}

void Bus::on(std::string_view topic, Handler handler) {
  if (!handlers_.emplace(topic, std::move(handler)).second)
    throw std::logic_error(fmt::format("two handlers have the bus topic {}", topic));
}

std::string Bus::envelope(std::string_view topic, std::string_view payload) const {
  std::string message;
  message.reserve(topic.size() + node_.size() + payload.size() + 2);
  (((message += topic) += ' ') += node_) += ' ';
  message += payload;
  return message;
}

void Bus::publish(const std::string& channel, std::string_view topic, std::string_view payload) {
  live_.publish(channel, envelope(topic, payload));
}

void Bus::receive(std::string_view message) {
  const std::string_view topic = take_word(message);
  const std::string from(take_word(message));
  const auto handler = handlers_.find(topic);
  if (from == node_ || handler == handlers_.end()) return;
  try {
    handler->second(from, message);
  } catch (const std::exception& error) {
    spdlog::warn("A {} from node {} was dropped; it may run a newer version. {}", topic, from, error.what());
  }
}

}  // namespace qiguan::cluster
