#include <catch2/catch.hpp>

#include "server/archive/record_of.hpp"
#include "server/features/ratings/stats_table.hpp"
#include "server/features/replays/replays.hpp"
#include "server/rooms/clocks.hpp"
#include "server/rooms/codec.hpp"
#include "tests/server/support/scratch_node.hpp"

namespace qiguan::archive {

TEST_CASE("the archive and recovery") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  const auto sql = stores.opener()();
  std::optional<testing::ScratchNode> node(std::in_place, stores);
  node->start_battle("r");
  const rooms::Room opened = node->play("r", {"h2e2", "h7e7"});
  const std::string battle_id = opened.battle->id;
  node->pass(2'000);

  const auto crash = [&](bool lose_live_store) {
    node.reset();
    if (lose_live_store) stores.wipe_live_store();
    stores.clock.jump(kHourMs);
    node.emplace(stores);
  };
  const auto undo = [&](const std::string& asker, const std::string& granter) {
    const rooms::Room room = node->run("r", asker, rooms::MakeOffer{rooms::OfferKind::undo});
    node->run("r", granter, rooms::Answer{room.battle->offer->id, true});
  };
  const auto archive_is_current = [&] {
    return find_battle(*sql, battle_id)->snapshots == record_of(node->look("r")).snapshots;
  };
  const auto put_back_old_room = [&] {
    stores.join("former");
    stores.write({"former", "r", opened.epoch, opened.seq,
                  store::Checkpoint{encode_checkpoint(opened), {"ann", "bob"}}});
  };

  SECTION("a crash costs no move, offer or time") {
    node->play("r", {"h0g2"});
    const rooms::Room before = node->run("r", "ann", rooms::MakeOffer{});
    crash(false);
    const rooms::Room after = node->look("r");
    CHECK(after.seq == before.seq + 1);
    CHECK(after.battle->offer->id == before.battle->offer->id);
    CHECK(clocks_at(*after.battle, stores.clock.now_ms()) == std::array<Ms, 2>{898'000, 900'000});
    node->pass(kSecondMs);
    CHECK(find_battle(*sql, battle_id)->snapshots.size() == 3);
  }
  SECTION("an undo that the database missed in a crash reaches it afterwards") {
    undo("bob", "ann");
    node->play("r", {"b7e7"});
    crash(false);
    node->pass(kSecondMs);
    CHECK(archive_is_current());
  }
  SECTION("changes pile up rightly while the database fails") {
    sql->run_plain("ALTER TABLE snapshots RENAME TO away");
    node->play("r", {"h0g2", "h9g7"});
    node->pass(kSecondMs);
    undo("bob", "ann");
    undo("ann", "bob");
    node->play("r", {"b0c2"});
    node->pass(kSecondMs);
    node->play("r", {"b9c7"});
    sql->run_plain("ALTER TABLE away RENAME TO snapshots");
    CHECK_FALSE(archive_is_current());
    node->pass(kSecondMs);
    CHECK(archive_is_current());
  }
  SECTION("without the live store a battle comes back from the database, each time with a higher seq") {
    const std::int64_t seen = node->play("r", {"h0g2"}).seq;
    crash(true);
    CHECK(node->look("r").battle->plies.size() == 2);
    const std::int64_t seen_again = node->play("r", {"b0c2"}).seq;
    CHECK(seen_again > seen + 1);
    crash(true);
    CHECK(node->look("r").seq > seen_again);
    CHECK(stores.wait(stores.live->seat_of("ann")) == "r");
  }
  SECTION("the database wins over a live store with older data") {
    node->play("r", {"h0g2"});
    node->pass(kSecondMs);
    node.reset();
    stores.wipe_live_store();
    put_back_old_room();
    node.emplace(stores);
    CHECK(node->look("r").battle->plies.size() == 3);
  }
  SECTION("a battle that ended never runs again") {
    node->run("r", "ann", rooms::Resign{});
    node->pass(kSecondMs);
    node.reset();
    stores.wipe_live_store();
    put_back_old_room();
    node.emplace(stores);
    CHECK_FALSE(stores.wait(node->rooms.find("r")));
    CHECK_FALSE(stores.wait(stores.live->seat_of("ann")));
  }
  SECTION("a result that the database missed is readable at once, and outlives a rematch and a crash") {
    node->run("r", "ann", rooms::Resign{});
    for (const char* user_id : {"ann", "bob"}) node->run("r", user_id, rooms::SetReady{true});
    node->run("r", "", rooms::CatchUp{});
    accounts::Directory directory(stores.loop, stores.clock, node->database, node->link);
    replays::Replays replays(node->database, node->link, node->archiver, directory);
    const BattleRecord replay = stores.wait(replays.get(battle_id, Viewer{"cat"}));
    REQUIRE_FALSE(find_battle(*sql, battle_id)->head.outcome.over());
    crash(false);
    CHECK(find_battle(*sql, battle_id) == replay);
    CHECK(stores.wait(stores.live->backlog_sample(10)).empty());
    CHECK(node->look("r").status == rooms::Status::battle);
  }
  SECTION("a result counts once, though the backlog is saved again after a crash") {
    const rooms::Room ended = node->run("r", "ann", rooms::Resign{});
    node->pass(kSecondMs);
    stores.write({ended.owner, "r", ended.epoch, ended.seq,
                  store::Checkpoint{.state = encode_checkpoint(ended), .ended_battle_id = battle_id}});
    crash(false);
    CHECK(ratings::find_stats(*sql, {"bob"}).at({"bob", "xiangqi"}).wins == 1);
  }
  SECTION("a node starts with more rooms than a stack has room for nested calls") {
    rooms::Room empty{.epoch = 1, .seq = 1, .terms = opened.terms};
    for (int number = 0; number < 15'000; ++number) {
      empty.id = std::to_string(number);
      stores.live->write({opened.owner, empty.id, 1, 1, store::Checkpoint{encode_checkpoint(empty)}},
                         [](store::WriteResult) {});
    }
    stores.wait(stores.live->rooms_of(opened.owner));
    crash(false);
    CHECK(node->look("14999").seq == 2);
  }
  SECTION("of two battles that claim one player, the later goes on and the other is aborted") {
    BattleRecord older = record_of(opened);
    older.head.id = older.head.room_id = "older";
    older.head.started_at -= kHourMs;
    save_battles(*sql, std::vector{older});
    crash(false);
    node->pass(kSecondMs);
    CHECK(stores.wait(node->rooms.seat_of("ann")) == "r");
    CHECK(find_battle(*sql, "older")->head.outcome.reason == game::Reason::aborted);
    CHECK(find_battle(*sql, "older")->snapshots.size() == 2);
  }
}

}  // namespace qiguan::archive
