#include "server/lobby/upkeep.hpp"

#include "server/base/delay.hpp"
#include "server/cluster/messages.hpp"

namespace qiguan::lobby {
namespace {

// With what must hold for the user's very next request. Tokens are left to the database: two changes can be
// told out of order, and the older would end a login.
struct AccountChanged {
  static constexpr std::string_view kWireName = "AccountChanged";
  std::string user_id;
  Ms muted_until = 0;
  std::set<std::string> blocked;
  Ms banned_until = 0;
};

}  // namespace

Upkeep::Upkeep(Loop& loop, Clock& clock, cluster::Bus& bus, cluster::Membership& membership,
               accounts::Directory& directory, rooms::Rooms& rooms, Presence& presence, Seekers& seekers)
    : loop_(loop),
      clock_(clock),
      membership_(membership),
      directory_(directory),
      rooms_(rooms),
      presence_(presence),
      seekers_(seekers) {
  membership.add_listener(*this);
  directory.on_changed([this](const store::Account& account) { take(account); });
  directory.on_copied([&bus](const store::Account& account) {
    cluster::tell(
        bus, cluster::kHallChannel,
        AccountChanged{account.user.id, account.muted_until, account.blocked, account.banned_until});
  });
  cluster::listen<AccountChanged>(bus, [this](const AccountChanged& change, const std::string&) {
    if (const Visitor* visitor = presence_.find(change.user_id)) {
      store::Account account = visitor->account;
      account.muted_until = change.muted_until;
      account.blocked = change.blocked;
      account.banned_until = change.banned_until;
      take(account);
    }
    spawn(loop_, store::if_possible(reread_when_here(change.user_id)));
  });
}

// A player must be able to come back while the database is down, even if the live store was wiped before.
void Upkeep::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (!std::holds_alternative<rooms::Started>(event) && !std::holds_alternative<rooms::Resumed>(event))
    return;
  for (const auto& seat : room.seats) {
    if (const Visitor* visitor = seat ? presence_.find(seat->user.id) : nullptr)
      directory_.keep_copy(visitor->account);
  }
}

void Upkeep::take(const store::Account& account) {
  presence_.update(account);
  seekers_.update(account);
  // Later, so that the connection which made the change can take its new token or log out first.
  post(loop_, [this, user_id = account.user.id] { spawn(loop_, store::if_possible(follow(user_id))); });
}

Task<> Upkeep::follow(std::string user_id) {
  if (!presence_.enforce(user_id, clock_.wall_ms())) {
    seekers_.drop(user_id);  // a socket can take a while to close
    co_return;
  }
  const Visitor& visitor = *presence_.find(user_id);
  const rooms::RoomView room = rooms_.held(visitor.room_id);
  const std::optional<int> seat = room ? room->seat_of(user_id) : std::nullopt;
  if (!seat || room->seats[*seat]->user == visitor.account.user) co_return;
  rooms::Command update{"", rooms::UpdateUser{visitor.account.user}};
  co_await rooms_.submit(visitor.room_id, std::move(update));
}

Task<> Upkeep::reread(std::string user_id) {
  if (!presence_.is_here(user_id)) co_return;
  const std::optional<store::Account> account = co_await directory_.find(user_id);
  take(account.value_or(store::Account{.user = {user_id}}));
}

Task<> Upkeep::reread_when_here(std::string user_id) {
  // A login may be under way that has read the account as it was.
  if (!presence_.is_here(user_id)) co_await delay(clock_, kSecondMs);
  co_await reread(user_id);
}

void Upkeep::on_settled() {
  if (!membership_.is_alone() && ++reviews_due_ == 1) spawn(loop_, review_all());
}

// Messages were missed. One visitor at a time, as this must not crowd out logins.
Task<> Upkeep::review_all() {
  for (; reviews_due_ > 0; reviews_due_ = std::min(reviews_due_ - 1, 1)) {
    std::vector<std::string> user_ids;
    presence_.for_each([&](const Visitor& visitor) { user_ids.push_back(visitor.account.user.id); });
    for (const std::string& user_id : user_ids) {
      try {
        const std::optional<std::string> room_id = co_await rooms_.seat_of(user_id);
        if (room_id) co_await rooms_.follow(*room_id);
        co_await reread(user_id);
      } catch (const Unavailable&) {
        continue;  // the next return brings another review
      }
    }
  }
}

}  // namespace qiguan::lobby
