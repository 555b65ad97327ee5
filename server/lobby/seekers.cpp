#include "server/lobby/seekers.hpp"

#include "server/cluster/messages.hpp"
#include "server/store/stats_table.hpp"

namespace qiguan::lobby {
namespace {

// Or its node would put it back after an outage.
struct WishWithdrawn {
  static constexpr std::string_view kWireName = "WishWithdrawn";
  std::string user_id;
};

}  // namespace

Seekers::Seekers(store::LiveStore& live, store::Database& database, cluster::Bus& bus,
                 const cluster::Membership& membership, cluster::Roster& roster, Lobby& lobby,
                 const Presence& presence)
    : live_(live),
      database_(database),
      bus_(bus),
      membership_(membership),
      roster_(roster),
      lobby_(lobby),
      presence_(presence) {
  roster.on_rewrite([this] {
    for (const auto& [user_id, wish] : wishes_) share(wish);
  });
  cluster::listen<WishWithdrawn>(
      bus, [this](const WishWithdrawn& withdrawn, const std::string&) { drop(withdrawn.user_id); });
}

Task<> Seekers::join(User user, Terms terms) {
  co_await lobby_.count_opening(user.id);
  require_account_if(terms.rated, user);
  store::Stats stats;
  try {
    if (database_.is_up()) {
      auto played = co_await database_.read([&](store::Sql& sql) { return find_stats(sql, {user.id}); });
      stats = played[{user.id, terms.game}];
    }
  } catch (const Unavailable&) {
    // Play goes on without the database, at a new player's rating.
  }
  co_await lobby_.make_free(user.id);
  co_await withdraw(user.id);
  const Visitor* visitor = presence_.find(user.id);
  if (!visitor) co_return;
  share(wishes_[user.id] = {visitor->account.user, std::move(terms), stats.points(), stats.side_balance,
                            visitor->account.blocked});
}

Task<> Seekers::withdraw(std::string user_id) {
  drop(user_id);
  std::vector<std::string> ids(1, user_id);
  const std::vector<store::RosterEntry> elsewhere = co_await live_.roster_find(kSeekerRoster, std::move(ids));
  for (const store::RosterEntry& entry : elsewhere) {
    if (entry.node == bus_.node()) continue;
    cluster::tell(bus_, store::node_channel(entry.node), WishWithdrawn{user_id});
    co_await live_.roster_drop(kSeekerRoster, user_id, entry.node);
  }
}

void Seekers::drop(const std::string& user_id) {
  if (wishes_.erase(user_id) > 0) roster_.drop(kSeekerRoster, user_id);
}

void Seekers::update(const store::Account& account) {
  const auto found = wishes_.find(account.user.id);
  if (found == wishes_.end()) return;
  found->second.user = account.user;
  found->second.blocked = account.blocked;
  share(found->second);
}

Task<std::set<std::string>> Seekers::among(std::vector<std::string> user_ids) {
  const std::vector<store::RosterEntry> entries =
      co_await live_.roster_find(kSeekerRoster, std::move(user_ids));
  std::set<std::string> seeking;
  for (const store::RosterEntry& entry : entries) seeking.insert(entry.key);
  co_return seeking;
}

void Seekers::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) drop(seated->user.id);
  if (!std::holds_alternative<rooms::Resumed>(event)) return;
  for (const auto& seat : room.seats) {
    if (seat && !seat->lingering) drop(seat->user.id);
  }
}

void Seekers::share(const Wish& wish) {
  roster_.put(kSeekerRoster, wish.user.id, packing::pack(wish));
  if (membership_.leader() == bus_.node()) return tell_leader_here_(wish.user.id);
  cluster::tell(bus_, store::node_channel(membership_.leader()), WishMade{wish.user.id});
}

}  // namespace qiguan::lobby
