#include "server/lobby/presence.hpp"

namespace qiguan::lobby {

std::shared_ptr<User> Presence::add(const User& user, net::Connection& connection) {
  Online& online = online_[user.id];
  if (!online.user) online.user = std::make_shared<User>(user);
  online.connections.push_back(&connection);
  return online.user;
}

void Presence::remove(const std::string& user_id, const net::Connection& connection) {
  const auto online = online_.find(user_id);
  std::erase(online->second.connections, &connection);
  if (online->second.connections.empty()) online_.erase(online);
}

void Presence::send(const std::string& user_id, const net::Frame& frame) const {
  const auto online = online_.find(user_id);
  if (online == online_.end()) return;
  for (net::Connection* connection : online->second.connections) connection->send(frame, net::Urgency::first);
}

std::string Presence::room_of(const std::string& user_id) const {
  const auto online = online_.find(user_id);
  return online == online_.end() ? std::string() : online->second.room_id;
}

void Presence::set_room(const std::string& user_id, const std::string& room_id) {
  const auto online = online_.find(user_id);
  if (online == online_.end()) return;
  online->second.room_id = room_id;
  for (net::Connection* connection : online->second.connections) connection->ping_often(!room_id.empty());
}

}  // namespace qiguan::lobby
