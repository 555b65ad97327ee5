#include "server/lobby/presence.hpp"

#include "server/base/packing.hpp"
#include "server/lobby/online.hpp"

namespace qiguan::lobby {

Presence::Presence(cluster::Roster& roster) : roster_(roster) {
  roster.on_rewrite([this] { for_each([this](const Visitor& visitor) { share(visitor); }); });
}

void Presence::share(const Visitor& visitor) {
  std::set<std::string> addresses;
  for (const Link& link : visitor.links) addresses.insert(link.address);
  const Sighting sighting{visitor.account.user,
                          visitor.room_id,
                          visitor.watched_room_id,
                          visitor.account.blocked,
                          {addresses.begin(), addresses.end()}};
  roster_.put(cluster::kOnlineRoster, visitor.account.user.id, packing::pack(sighting));
}

std::shared_ptr<Visitor> Presence::add(const store::Account& account, Link link) {
  auto& visitor = visitors_[account.user.id];
  if (!visitor) visitor = std::make_shared<Visitor>(Visitor{account});
  link.connection->ping_often(!visitor->room_id.empty());
  visitor->links.push_back(std::move(link));
  share(*visitor);
  return visitor;
}

void Presence::remove(const std::string& user_id, const net::Connection& connection) {
  const auto visitor = visitors_.find(user_id);
  std::erase_if(visitor->second->links, [&](const Link& link) { return link.connection == &connection; });
  if (!visitor->second->links.empty()) return;
  roster_.drop(cluster::kOnlineRoster, user_id);
  visitors_.erase(visitor);
}

void Presence::update(const store::Account& account) {
  const auto visitor = visitors_.find(account.user.id);
  if (visitor == visitors_.end()) return;
  const store::Account before = std::exchange(visitor->second->account, account);
  if (before.user != account.user || before.blocked != account.blocked) share(*visitor->second);
}

bool Presence::enforce(const std::string& user_id, Ms now_ms) const {
  const Visitor* visitor = find(user_id);
  if (!visitor) return false;
  bool any_stays = false;
  for (const Link& link : visitor->links) {
    if (now_ms < visitor->account.banned_until) {
      link.connection->close(net::kBanned, "You are banned.");
    } else if (!visitor->account.tokens.contains(link.token_hash)) {
      link.connection->close(net::kLoggedOut, "You were logged out.");
    } else {
      any_stays = true;
    }
  }
  return any_stays;
}

void Presence::set_room(const std::string& user_id, const std::string& room_id) {
  const auto visitor = visitors_.find(user_id);
  if (visitor == visitors_.end() || std::exchange(visitor->second->room_id, room_id) == room_id) return;
  for (const Link& link : visitor->second->links) {
    link.connection->ping_often(!room_id.empty());
    link.connection->redactions().remove(room_id);  // a player knows the room's id
  }
  share(*visitor->second);
}

void Presence::leave_room(const std::string& user_id, const std::string& room_id) {
  if (const Visitor* visitor = find(user_id); visitor && visitor->room_id == room_id) set_room(user_id, "");
}

void Presence::set_watched_room(const std::string& user_id, const std::string& room_id) {
  const auto visitor = visitors_.find(user_id);
  if (visitor != visitors_.end() && std::exchange(visitor->second->watched_room_id, room_id) != room_id)
    share(*visitor->second);
}

const Visitor* Presence::find(const std::string& user_id) const {
  const auto visitor = visitors_.find(user_id);
  return visitor == visitors_.end() ? nullptr : visitor->second.get();
}

std::vector<store::Visit> Presence::tokens_ending(Ms before) const {
  std::vector<store::Visit> visits;
  for (const auto& [user_id, visitor] : visitors_) {
    for (const Link& link : visitor->links) {
      const auto token = visitor->account.tokens.find(link.token_hash);
      if (token != visitor->account.tokens.end() && token->second < before)
        visits.push_back({user_id, link.token_hash, token->second, link.address});
    }
  }
  return visits;
}

void Presence::for_each(const std::function<void(const Visitor&)>& visit) const {
  for (const auto& [user_id, visitor] : visitors_) visit(*visitor);
}

void Presence::send_everyone_away() const {
  for_each([](const Visitor& visitor) {
    for (const Link& link : visitor.links) link.connection->close(net::kServiceRestart, "Reconnect.");
  });
}

void Presence::send(const std::string& user_id, const net::Frame& frame) const {
  const Visitor* visitor = find(user_id);
  if (!visitor) return;
  // What is kept from one tab, as it came by a watch link, must not reach the user through another.
  net::Frame shown = frame;
  for (const Link& link : visitor->links) shown = link.connection->redactions().apply(std::move(shown));
  for (const Link& link : visitor->links) link.connection->send(shown, net::Urgency::first);
}

}  // namespace qiguan::lobby
