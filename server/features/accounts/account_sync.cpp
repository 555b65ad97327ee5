#include "server/features/accounts/account_sync.hpp"

#include "server/base/delay.hpp"
#include "server/cluster/messages.hpp"

namespace qiguan::accounts {
namespace {

// With what must hold for the user's very next request. Tokens are left to the database: two changes can be
// told out of order, and the older would end a login.
struct AccountChanged {
  static constexpr std::string_view kWireName = "AccountChanged";
  std::string user_id;
  Ms muted_until = 0;
  std::set<std::string> blocked;
  Ms banned_until = 0;
  std::optional<Affiliation> affiliation;  // 0.1.0 sends none
};

}  // namespace

AccountSync::AccountSync(Loop& loop, Clock& clock, cluster::Bus& bus, cluster::Membership& membership,
                         Directory& directory, rooms::Rooms& rooms, delivery::Presence& presence,
                         const rpc::AccountHooks& hooks)
    : loop_(loop),
      clock_(clock),
      membership_(membership),
      directory_(directory),
      rooms_(rooms),
      presence_(presence),
      hooks_(hooks) {
  membership.add_listener(*this);
  directory.on_changed([this](const Account& account) { take(account); });
  directory.on_copied([&bus](const Account& account) {
    cluster::tell(bus, cluster::kBroadcastChannel,
                  AccountChanged{account.user.id, account.muted_until, account.blocked, account.banned_until,
                                 account.affiliation});
  });
  cluster::listen<AccountChanged>(bus, [this](const AccountChanged& change, const std::string&) {
    if (const delivery::OnlineUser* online_user = presence_.find(change.user_id)) {
      Account account = online_user->account;
      account.muted_until = change.muted_until;
      account.blocked = change.blocked;
      account.banned_until = change.banned_until;
      if (change.affiliation) account.affiliation = *change.affiliation;
      take(account);
    }
    spawn(loop_, store::if_possible(reread_when_here(change.user_id)));
  });
}

// A player must be able to come back while the database is down, even if the live store was wiped before.
void AccountSync::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (std::holds_alternative<rooms::Started>(event) || std::holds_alternative<rooms::Resumed>(event))
    on_resync(room);
}

void AccountSync::on_resync(const rooms::Room& room) {
  for (const auto& seat : room.seats) {
    if (const delivery::OnlineUser* online_user = seat ? presence_.find(seat->user.id) : nullptr)
      directory_.keep_copy(online_user->account);
  }
}

void AccountSync::take(const Account& account) {
  presence_.update(account);
  for (const auto& hook : hooks_.changed) hook(account);
  // Later, so that the connection which made the change can take its new token or log out first.
  post(loop_, [this, user_id = account.user.id] { spawn(loop_, store::if_possible(follow(user_id))); });
}

Task<> AccountSync::follow(std::string user_id) {
  if (!presence_.enforce(user_id, clock_.wall_ms())) co_return;
  const delivery::OnlineUser& online_user = *presence_.find(user_id);
  const rooms::RoomView room = rooms_.held(online_user.room_id);
  const std::optional<int> seat = room ? room->seat_of(user_id) : std::nullopt;
  if (!seat || room->seats[*seat]->user == online_user.account.user) co_return;
  rooms::Command update{"", rooms::UpdateUser{online_user.account.user}};
  co_await rooms_.submit(online_user.room_id, std::move(update));
}

Task<> AccountSync::reread(std::string user_id) {
  if (!presence_.is_here(user_id)) co_return;
  const std::optional<Account> account = co_await directory_.find(user_id);
  take(account.value_or(Account{.user = {user_id}}));
}

Task<> AccountSync::reread_when_here(std::string user_id) {
  // A login may be under way that has read the account as it was.
  if (!presence_.is_here(user_id)) co_await delay(clock_, kSecondMs);
  co_await reread(user_id);
}

void AccountSync::on_settled() {
  if (!membership_.is_alone() && ++reviews_due_ == 1) spawn(loop_, review_all());
}

// Messages were missed. One user at a time, as this must not crowd out logins.
Task<> AccountSync::review_all() {
  for (; reviews_due_ > 0; reviews_due_ = std::min(reviews_due_ - 1, 1)) {
    std::vector<std::string> user_ids;
    presence_.for_each(
        [&](const delivery::OnlineUser& online_user) { user_ids.push_back(online_user.account.user.id); });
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

}  // namespace qiguan::accounts
