#include "server/cluster/remote_presence.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "server/cluster/roster.hpp"

namespace qiguan::cluster {

RemotePresence::RemotePresence(Loop& loop, Clock& clock, store::LiveStore& live, Membership& membership,
                               Options options)
    : loop_(loop),
      live_(live),
      membership_(membership),
      options_(std::move(options)),
      next_round_(clock, [this] { ask_all(); }) {
  membership.add_listener(*this, Membership::Rank::remote_presence);
}

std::optional<bool> RemotePresence::is_online(const std::string& user_id) {
  if (options_.is_here(user_id)) return true;
  const auto [entry, is_new] = elsewhere_.try_emplace(user_id);
  if (is_new) {
    if (gathered_.empty()) post(loop_, [this] { ask_gathered(); });
    gathered_.push_back(user_id);
  }
  return entry->second;
}

Task<> RemotePresence::refresh(std::vector<std::string> user_ids) {
  std::erase_if(user_ids, options_.is_here);
  if (user_ids.empty()) co_return;
  for (const std::string& user_id : user_ids) elsewhere_.try_emplace(user_id);
  // Until the cluster has settled, the roster may lack those of a node that has yet to write them again.
  const bool complete = membership_.is_settled();
  const std::vector<store::RosterEntry> entries = co_await live_.roster_find(kOnlineRoster, user_ids);
  std::set<std::string> online;
  for (const store::RosterEntry& entry : entries) {
    if (entry.node != membership_.node()) online.insert(entry.key);
  }
  for (const std::string& user_id : user_ids) {
    const auto known = elsewhere_.find(user_id);
    const bool found = online.contains(user_id);
    if (known == elsewhere_.end() || !(found || (complete && membership_.is_settled()))) continue;
    if (std::exchange(known->second, found) != found) options_.on_answer(user_id);
  }
}

void RemotePresence::ask_all() {
  for (const auto& [user_id, online] : elsewhere_) gathered_.push_back(user_id);
  ask_gathered();
  next_round_.set_in(2 * membership_.lease_ms());
}

void RemotePresence::ask_gathered() {
  constexpr std::ptrdiff_t kUsersPerRead = 200;
  std::vector<std::string> user_ids = std::exchange(gathered_, {});
  std::erase_if(user_ids, [this](const std::string& user_id) { return !elsewhere_.contains(user_id); });
  for (auto first = user_ids.begin(); first != user_ids.end();) {
    const auto last = first + std::min(kUsersPerRead, user_ids.end() - first);
    spawn(loop_, store::if_possible(refresh({std::exchange(first, last), last})));
  }
}

}  // namespace qiguan::cluster
