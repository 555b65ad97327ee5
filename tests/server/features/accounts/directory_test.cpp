#include <catch2/catch.hpp>

#include "server/features/accounts/logins.hpp"
#include "server/features/accounts/profiles.hpp"
#include "tests/server/support/recording_connection.hpp"
#include "tests/server/support/scratch_node.hpp"

namespace qiguan::accounts {

TEST_CASE("logins over time and through faults") {
  constexpr Ms kTokenMs = 20 * kSecondMs;
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  testing::FaultyStore live(stores.loop, *stores.live);
  Directory directory(stores.loop, stores.clock, *stores.database, live);
  Throttle throttle(live, false);
  const rpc::AccountHooks hooks;
  Logins logins(stores.loop, stores.clock, *stores.database, directory, throttle, hooks, kTokenMs, 100);
  const Login guest = stores.wait(logins.new_guest("Lan", "192.0.2.1"));
  const auto can_resume = [&] {
    try {
      stores.wait(logins.resume(guest.token, "192.0.2.1"));
    } catch (const Refusal&) {
      return false;
    }
    stores.wait(stores.database->write([](store::Sql&) {}));  // lets a renewal finish
    return true;
  };

  SECTION("a token lives on while it is used, and ends when it is not") {
    for (int visit = 0; visit < 3; ++visit) {
      stores.clock.jump(kTokenMs - 1);
      REQUIRE(can_resume());
    }
    stores.clock.jump(kTokenMs);
    CHECK_FALSE(can_resume());
  }
  SECTION("a logout holds although the live store missed it") {
    REQUIRE(can_resume());
    const auto stale_copy = stores.wait(live.cache_find("account:" + guest.account.user.id));
    REQUIRE(stale_copy);
    live.down = true;
    stores.wait(logins.log_out({guest.account.user, guest.token_hash}, false));
    live.down = false;
    CHECK_FALSE(can_resume());
    stores.clock.advance(kSecondMs);
    CHECK(stores.wait(live.cache_find("account:" + guest.account.user.id)) != stale_copy);
  }
  SECTION("the database has the last word over an older copy") {
    stores.wait(logins.log_out({guest.account.user, guest.token_hash}, false));
    directory.keep_copy(guest.account);
    stores.wait(stores.database->write([](store::Sql&) {}));
    CHECK_FALSE(can_resume());
  }
  SECTION("idle guests are purged, unless they have played, are online or are banned") {
    const auto sql = stores.opener()();
    const std::string player_id = stores.wait(logins.new_guest({}, "")).account.user.id;
    const Login online = stores.wait(logins.new_guest({}, ""));
    const std::string online_id = online.account.user.id;
    const std::string banned_id = stores.wait(logins.new_guest({}, "")).account.user.id;
    sql->run("UPDATE accounts SET banned_until = ? WHERE user_id = ?",
             {stores.clock.now_ms() + kDayMs, banned_id});
    sql->run("INSERT INTO history (user_id, ended_at, battle_id) VALUES (?, 1, 'b')", {player_id});
    stores.clock.jump(kTokenMs);
    const std::string recent_id = stores.wait(logins.new_guest({}, "")).account.user.id;
    testing::RecordingConnection connection;
    std::optional<cluster::Roster> roster;  // outlives the node, which tells it of its end
    testing::ScratchNode node(stores);
    delivery::Presence presence(roster.emplace(stores.loop, node.link, node.membership));
    const std::string address;
    delivery::SequentialRequest request;
    presence.add(online.account, {&connection, online.token_hash, address, request});
    const Options options{.token_ms = kTokenMs};
    Profiles profiles(stores.loop, stores.clock, *stores.database, directory, node.archiver, presence, hooks,
                      options);
    stores.wait(profiles.purge());
    CHECK_FALSE(find_user(*sql, guest.account.user.id));
    for (const std::string& id : {player_id, online_id, banned_id, recent_id}) CHECK(find_user(*sql, id));
    CHECK(sql->run("SELECT COUNT(*) FROM tokens").at(0).number() == 2);
  }
}

}  // namespace qiguan::accounts
