#include "server/lobby/presence.hpp"

namespace qiguan::lobby {

std::shared_ptr<Visitor> Presence::add(const store::Account& account, Link link) {
  auto& visitor = visitors_[account.user.id];
  if (!visitor) visitor = std::make_shared<Visitor>(Visitor{account});
  link.connection->ping_often(!visitor->room_id.empty());
  visitor->links.push_back(std::move(link));
  return visitor;
}

void Presence::remove(const std::string& user_id, const net::Connection& connection) {
  const auto visitor = visitors_.find(user_id);
  std::erase_if(visitor->second->links, [&](const Link& link) { return link.connection == &connection; });
  if (visitor->second->links.empty()) visitors_.erase(visitor);
}

void Presence::update(const store::Account& account, Ms now_ms) {
  const auto visitor = visitors_.find(account.user.id);
  if (visitor == visitors_.end()) return;
  visitor->second->account = account;
  for (const Link& link : visitor->second->links) {
    if (now_ms < account.banned_until) {
      link.connection->close(banned, "You are banned.");
    } else if (!account.tokens.contains(link.token_hash)) {
      link.connection->close(logged_out, "You were logged out.");
    }
  }
}

void Presence::set_room(const std::string& user_id, const std::string& room_id) {
  const auto visitor = visitors_.find(user_id);
  if (visitor == visitors_.end()) return;
  visitor->second->room_id = room_id;
  for (const Link& link : visitor->second->links) link.connection->ping_often(!room_id.empty());
}

const Visitor* Presence::find(const std::string& user_id) const {
  const auto visitor = visitors_.find(user_id);
  return visitor == visitors_.end() ? nullptr : visitor->second.get();
}

bool Presence::either_blocks(const std::string& user_id, const std::string& other_id) const {
  const auto blocks = [&](const std::string& blocker_id, const std::string& blocked_id) {
    const Visitor* blocker = find(blocker_id);
    return blocker && blocker->account.blocked.contains(blocked_id);
  };
  return blocks(user_id, other_id) || blocks(other_id, user_id);
}

Page<const Visitor*> Presence::list(const PageRequest& page) const {
  return page_of_map(visitors_, page, [](const auto& entry) -> const Visitor* { return entry.second.get(); });
}

void Presence::for_each(const std::function<void(const Visitor&)>& visit) const {
  for (const auto& [user_id, visitor] : visitors_) visit(*visitor);
}

void Presence::send(const std::string& user_id, const net::Frame& frame) const {
  const Visitor* visitor = find(user_id);
  if (!visitor) return;
  for (const Link& link : visitor->links) link.connection->send(frame, net::Urgency::first);
}

}  // namespace qiguan::lobby
