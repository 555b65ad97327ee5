#include "server/delivery/channels.hpp"

#include <utility>
#include <vector>

#include "server/cluster/messages.hpp"

namespace qiguan::delivery {
namespace {

struct ForChannel {
  static constexpr std::string_view kWireName = "ForChannel";
  std::string name;
  std::string message;
};

std::string bus_channel(const std::string& name) {
  return "channel:" + name;
}

}  // namespace

Channels::Channels(Loop& loop, store::LiveStore& live, cluster::Bus& bus,
                   const cluster::Membership& membership)
    : live_(live), bus_(bus), membership_(membership), scheduler_(loop) {
  cluster::listen<ForChannel>(bus, [this](const ForChannel& sent, const std::string&) {
    send_here(sent.name, net::text_frame(sent.message));
  });
}

Task<> Channels::join(net::Connection& connection, const std::string& user_id, const std::string& name) {
  join_here(connection, user_id, name);
  return catch_up();
}

void Channels::join_here(net::Connection& connection, const std::string& user_id, const std::string& name) {
  Places& places = places_[&connection];
  if (places.contains(name)) return;
  if (places.size() == kMaxPerConnection)
    throw Refusal(Code::rate_limited, "This connection follows too much at once.");
  Channel& channel = channels_[name];
  if (++channel.members == 1) live_.subscriptions().add(bus_channel(name));
  places.emplace(name, channel.queue->add(connection, user_id));
}

Task<> Channels::catch_up() {
  if (!membership_.is_alone() && membership_.is_up()) co_await store::if_possible(bus_.catch_up());
}

void Channels::leave(const net::Connection& connection, const std::string& name) {
  if (!is_member(connection, name)) return;
  Places& places = places_.at(&connection);
  Channel& channel = channels_.at(name);
  channel.queue->remove(places.extract(name).mapped());
  if (places.empty()) places_.erase(&connection);
  if (--channel.members > 0) return;
  channels_.erase(name);
  live_.subscriptions().remove(bus_channel(name));
}

void Channels::leave_all(const net::Connection& connection, std::string_view prefix) {
  const auto found = places_.find(&connection);
  if (found == places_.end()) return;
  std::vector<std::string> names;
  for (const auto& [name, place] : found->second) {
    if (name.starts_with(prefix)) names.push_back(name);
  }
  for (const std::string& name : names) leave(connection, name);
}

void Channels::publish(const std::string& name, const std::string& message) {
  send_here(name, net::text_frame(message));
  if (!membership_.is_alone()) cluster::tell(bus_, bus_channel(name), ForChannel{name, message});
}

void Channels::send_here(const std::string& name, const net::Frame& frame, FanoutQueue::Filter gets_it) {
  if (const auto found = channels_.find(name); found != channels_.end())
    scheduler_.send(found->second.queue, frame, std::move(gets_it));
}

std::size_t Channels::count_members_here(const std::string& name) const {
  const auto found = channels_.find(name);
  return found == channels_.end() ? 0 : found->second.members;
}

bool Channels::is_member(const net::Connection& connection, const std::string& name) const {
  const auto found = places_.find(&connection);
  return found != places_.end() && found->second.contains(name);
}

void Channels::send_now_to(const net::Connection& connection) {
  if (scheduler_.is_idle()) return;
  const auto found = places_.find(&connection);
  if (found == places_.end()) return;
  for (const auto& [name, place] : found->second) channels_.at(name).queue->serve(place);
}

}  // namespace qiguan::delivery
