#include "server/delivery/presence.hpp"

#include "server/base/packing.hpp"
#include "server/delivery/online.hpp"

namespace qiguan::delivery {

Presence::Presence(cluster::Roster& roster) : roster_(roster) {
  roster.on_rewrite([this] { for_each([this](const OnlineUser& online_user) { share(online_user); }); });
}

void Presence::share(const OnlineUser& online_user) {
  std::set<std::string> addresses;
  for (const Link& link : online_user.links) addresses.insert(link.address);
  const PresenceEntry entry{.user = online_user.account.user,
                            .room_id = online_user.room_id,
                            .watched_room_id = online_user.watched_room_id,
                            .blocked = online_user.account.blocked,
                            .addresses = std::vector(addresses.begin(), addresses.end()),
                            .affiliation = online_user.account.affiliation};
  roster_.put(cluster::kOnlineRoster, online_user.account.user.id, packing::pack(entry));
}

std::shared_ptr<OnlineUser> Presence::add(const Account& account, Link link) {
  auto& online_user = users_[account.user.id];
  if (!online_user) online_user = std::make_shared<OnlineUser>(OnlineUser{account});
  link.connection->ping_often(!online_user->room_id.empty());
  online_user->links.push_front(link);
  share(*online_user);
  return online_user;
}

void Presence::remove(const std::string& user_id, const net::Connection& connection) {
  const auto online_user = users_.find(user_id);
  std::erase_if(online_user->second->links, [&](const Link& link) { return link.connection == &connection; });
  if (!online_user->second->links.empty()) return;
  roster_.drop(cluster::kOnlineRoster, user_id);
  if (tell_offline_) tell_offline_(user_id);
  users_.erase(online_user);
}

void Presence::update(const Account& account) {
  const auto online_user = users_.find(account.user.id);
  if (online_user == users_.end()) return;
  const Account before = std::exchange(online_user->second->account, account);
  if (before.user != account.user || before.blocked != account.blocked ||
      before.affiliation != account.affiliation)
    share(*online_user->second);
}

bool Presence::enforce(const std::string& user_id, Ms now_ms) const {
  const OnlineUser* online_user = find(user_id);
  if (!online_user) return false;
  bool any_stays = false;
  for (const Link& link : online_user->links) {
    if (now_ms < online_user->account.banned_until) {
      link.connection->close(net::kBanned, "You are banned.");
    } else if (online_user->account.tokens.contains(link.token_hash)) {
      any_stays = true;
    } else if (link.request.running) {
      link.request.login_ended = true;
      any_stays = true;
    } else {
      link.connection->close(net::kLoggedOut, "You were logged out.");
    }
  }
  if (!any_stays && tell_offline_) tell_offline_(user_id);  // a socket can take a while to close
  return any_stays;
}

void Presence::set_room(const std::string& user_id, const std::string& room_id) {
  const auto online_user = users_.find(user_id);
  if (online_user == users_.end() || std::exchange(online_user->second->room_id, room_id) == room_id) return;
  for (const Link& link : online_user->second->links) {
    link.connection->ping_often(!room_id.empty());
    link.connection->redactions().remove(room_id);  // a player knows the room's id
  }
  share(*online_user->second);
}

void Presence::leave_room(const std::string& user_id, const std::string& room_id) {
  if (const OnlineUser* online_user = find(user_id); online_user && online_user->room_id == room_id)
    set_room(user_id, "");
}

void Presence::set_watched_room(const std::string& user_id, const std::string& room_id) {
  const auto online_user = users_.find(user_id);
  if (online_user != users_.end() && std::exchange(online_user->second->watched_room_id, room_id) != room_id)
    share(*online_user->second);
}

const OnlineUser* Presence::find(const std::string& user_id) const {
  const auto online_user = users_.find(user_id);
  return online_user == users_.end() ? nullptr : online_user->second.get();
}

void Presence::for_each(const std::function<void(const OnlineUser&)>& visit) const {
  for (const auto& [user_id, online_user] : users_) visit(*online_user);
}

void Presence::send_everyone_away() const {
  for_each([](const OnlineUser& online_user) {
    for (const Link& link : online_user.links) link.connection->close(net::kServiceRestart, "Reconnect.");
  });
}

void Presence::send(const std::string& user_id, const net::Frame& frame) const {
  const OnlineUser* online_user = find(user_id);
  if (online_user) send(*online_user, frame);
}

void Presence::send(const OnlineUser& online_user, const net::Frame& frame) {
  // What is kept from one tab, as it came by a watch link, must not reach the user through another.
  net::Frame shown = frame;
  for (const Link& link : online_user.links) shown = link.connection->redactions().apply(std::move(shown));
  for (const Link& link : online_user.links) link.connection->send(shown, net::Urgency::first);
}

}  // namespace qiguan::delivery
