#include "server/features/lobby/seekers.hpp"

#include "server/cluster/capabilities.hpp"
#include "server/cluster/messages.hpp"
#include "server/cluster/upgrade_gate.hpp"
#include "server/features/ratings/stats_table.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::lobby {
namespace {

// Or its node would put it back after an outage.
struct MatchWithdrawn {
  static constexpr std::string_view kWireName = "WishWithdrawn";
  std::string user_id;
};

}  // namespace

void write_seeker(rpc::JsonWriter& out, const MatchRequest& request) {
  rpc::add_user(out, "user", request.user);
  rpc::write_terms(out, request.terms);
  out.field("rating", request.user.guest ? std::nullopt : std::optional(request.points));
}

Seekers::Seekers(store::LiveStore& live, store::Database& database, cluster::Bus& bus,
                 const cluster::Membership& membership, cluster::Roster& roster, play::Seating& seating,
                 const delivery::Presence& presence)
    : live_(live),
      database_(database),
      bus_(bus),
      membership_(membership),
      roster_(roster),
      seating_(seating),
      presence_(presence) {
  roster.on_rewrite([this] {
    for (const auto& [user_id, request] : requests_) share(request);
  });
  cluster::listen<MatchWithdrawn>(
      bus, [this](const MatchWithdrawn& withdrawn, const std::string&) { drop(withdrawn.user_id); });
}

Task<> Seekers::join(User user, Terms terms) {
  co_await seating_.count_opening(user.id);
  play::require_account_if(terms.rated, user);
  terms = seating_.as_played(std::move(terms));
  // An older leader would pair them by the terms that it knows.
  cluster::require_of_all_nodes(membership_, cluster::capabilities_needed(terms));
  ratings::Stats stats;
  try {
    if (database_.is_up()) {
      auto played =
          co_await database_.read([&](store::Sql& sql) { return ratings::find_stats(sql, {user.id}); });
      stats = played[{user.id, terms.game}];
    }
  } catch (const Unavailable&) {
    // Play goes on without the database, at a new player's rating.
  }
  co_await seating_.make_free(user.id);
  co_await withdraw(user.id);
  const delivery::OnlineUser* online_user = presence_.find(user.id);
  if (!online_user) co_return;
  share(requests_[user.id] = {online_user->account.user, std::move(terms), stats.points(), stats.side_balance,
                              online_user->account.blocked, online_user->account.affiliation});
}

Task<> Seekers::withdraw(std::string user_id) {
  drop(user_id);
  std::vector<std::string> ids(1, user_id);
  const std::vector<store::RosterEntry> elsewhere = co_await live_.roster_find(kSeekerRoster, std::move(ids));
  for (const store::RosterEntry& entry : elsewhere) {
    if (entry.node == bus_.node()) continue;
    cluster::tell(bus_, store::node_channel(entry.node), MatchWithdrawn{user_id});
    co_await live_.roster_drop(kSeekerRoster, user_id, entry.node);
  }
}

void Seekers::drop(const std::string& user_id) {
  if (requests_.erase(user_id) > 0) roster_.drop(kSeekerRoster, user_id);
}

void Seekers::update(const Account& account) {
  const auto found = requests_.find(account.user.id);
  if (found == requests_.end()) return;
  found->second.user = account.user;
  found->second.blocked = account.blocked;
  found->second.affiliation = account.affiliation;
  share(found->second);
}

Task<std::set<std::string>> Seekers::among(std::vector<std::string> user_ids) {
  const std::vector<store::RosterEntry> entries =
      co_await live_.roster_find(kSeekerRoster, std::move(user_ids));
  std::set<std::string> seeking;
  for (const store::RosterEntry& entry : entries) seeking.insert(entry.key);
  co_return seeking;
}

Task<Page<MatchRequest>> Seekers::list(PageRequest page) {
  std::vector<std::string> user_ids = co_await live_.roster_keys(kSeekerRoster, page.cursor, page.limit + 1);
  Page<MatchRequest> found;
  if (user_ids.size() > page.limit) {
    user_ids.pop_back();
    found.next_cursor = user_ids.back();
  }
  const std::vector<store::RosterEntry> entries =
      co_await live_.roster_find(kSeekerRoster, std::move(user_ids));
  std::map<std::string, MatchRequest> shown;
  for (const store::RosterEntry& entry : entries) {
    auto request = packing::unpack<MatchRequest>(entry.value);
    if (request.affiliation.kept_to.empty()) shown[entry.key] = std::move(request);
  }
  for (auto& [user_id, request] : shown) found.items.push_back(std::move(request));
  co_return found;
}

Task<> Seekers::write(rpc::JsonWriter& out, PageRequest page) {
  const Page<MatchRequest> found = co_await list(std::move(page));
  out.objects("seekers", found.items, [&](const MatchRequest& request) { write_seeker(out, request); });
  rpc::write_cursor(out, found.next_cursor);
}

void Seekers::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) drop(seated->user.id);
  if (std::holds_alternative<rooms::Resumed>(event)) on_resync(room);
}

void Seekers::on_resync(const rooms::Room& room) {
  for (const auto& seat : room.seats) {
    if (seat && !seat->lingering) drop(seat->user.id);
  }
}

void Seekers::share(const MatchRequest& request) {
  roster_.put(kSeekerRoster, request.user.id, packing::pack(request));
  if (membership_.leader() == bus_.node()) return tell_leader_here_(request.user.id);
  cluster::tell(bus_, store::node_channel(membership_.leader()), MatchRequested{request.user.id});
}

}  // namespace qiguan::lobby
