#include <catch2/catch.hpp>

#include "server/archive/battle_table.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/store/counter_table.hpp"
#include "tests/server/support/scratch_stores.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::store {
namespace {

// `moves` are the last ones of `plies`.
archive::BattleRecord battle_at(std::int64_t seq, std::size_t plies, const std::vector<std::string>& moves) {
  archive::BattleRecord record{{.id = "b1",
                                .room_id = "r1",
                                .epoch = 2,
                                .seq = seq,
                                .terms = testing::terms_of("xiangqi", {1'000, 2'000, 3'000, 4'000}),
                                .host_id = "bob",
                                .players = {testing::guest("ann"), testing::guest("bob")},
                                .undos = {1, 2},
                                .plies = plies,
                                .started_at = 1'800'000'000'000}};
  for (const std::string& move : moves) record.snapshots.push_back({move, "炮二平五", "fen", {5, 6}});
  return record;
}

archive::BattleRecord ended(archive::BattleRecord record, const std::string& id, Ms at) {
  record.head.id = id;
  record.head.outcome = {game::Result::draw, game::Reason::agreement};
  record.head.ended_at = at;
  return record;
}

}  // namespace

TEST_CASE("the database") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  const auto connection = stores.opener()();
  Sql& sql = *connection;
  accounts::add_guests(sql,
                       std::vector<accounts::NewGuest>{{testing::guest("ann")}, {testing::guest("bob")}});
  const auto save = [&](std::vector<archive::BattleRecord> records) {
    stores.wait(stores.database->write([&](Sql& writer) { archive::save_battles(writer, records); }));
  };

  SECTION("keeps users' text as it is, and tells ids apart exactly") {
    const std::string name = "007 '; -- \"\\ 🐴将";
    accounts::save_user(sql, {"ann", name, "builtin:0"});
    CHECK(accounts::find_user(sql, "ann")->name == name);
    for (const char* id : {"ANN", "ann ", "安", "0"}) CHECK_FALSE(accounts::find_user(sql, id));
  }
  SECTION("adds changes to a battle, drops undone plies, and ignores repeats and late writers") {
    save({battle_at(10, 3, {"a", "b", "c"})});
    save({battle_at(14, 2, {})});
    CHECK(archive::find_battle(sql, "b1") == battle_at(14, 2, {"a", "b"}));
    save({battle_at(18, 3, {"x", "y"})});
    save({battle_at(18, 3, {"repeat"})});
    archive::BattleRecord former_owners = battle_at(99, 1, {"late"});
    former_owners.head.epoch = 1;
    save({former_owners});
    CHECK(archive::running_battles(sql) == std::vector{battle_at(18, 3, {"a", "x", "y"}).head});
    CHECK(archive::find_battle(sql, former_owners.head.id) == battle_at(18, 3, {"a", "x", "y"}));
  }
  SECTION("never changes a battle that ended") {
    const archive::BattleRecord settled = ended(battle_at(10, 1, {"a"}), "b1", 7);
    save({settled});
    save({battle_at(11, 2, {"b"})});
    CHECK(archive::find_battle(sql, "b1") == settled);
    CHECK(archive::running_battles(sql).empty());
    CHECK(archive::ended_battles_among(sql, {"b1", "b2"}) == std::vector<std::string>{"b1"});
  }
  SECTION("pages through history newest first, hiding private battles from others") {
    std::vector<archive::BattleRecord> records;
    for (int i = 100; i < 275; ++i) {
      records.push_back(ended(battle_at(1, 1, {"a"}), std::to_string(i), i / 4));
      records.back().head.terms.is_private = i % 5 == 0;
    }
    save(records);
    const std::string viewer = GENERATE("bob", "cat");
    std::vector<std::string> expected;
    for (int i = 274; i >= 100; --i) {
      if (viewer == "bob" || i % 5 != 0) expected.push_back(std::to_string(i));
    }
    std::vector<std::string> listed;
    PageRequest request{.limit = 35};
    do {
      const auto page = archive::battle_history(sql, "ann", {viewer}, request);
      REQUIRE(page.items.size() == 35);
      for (const archive::BattleHead& head : page.items) listed.push_back(head.id);
      request.cursor = page.next_cursor;
    } while (!request.cursor.empty());
    CHECK(listed == expected);
    CHECK_THROWS_AS(archive::battle_history(sql, "ann", {viewer}, {1, "junk"}), Refusal);
  }
  SECTION("gives a battle one share code") {
    CHECK(archive::share_battle(sql, "b1", "first") == "first");
    CHECK(archive::share_battle(sql, "b1", "second") == "first");
    CHECK(archive::shared_battle_id(sql, "first") == "b1");
    CHECK_FALSE(archive::shared_battle_id(sql, "second"));
  }
  SECTION("undoes a failed transaction") {
    const auto failing = [](Sql& writer) {
      reserve_numbers(writer, Counter::rooms, 10);
      writer.run("SELECT nothing FROM nowhere");
    };
    CHECK_THROWS_AS(stores.wait(stores.database->write(failing)), Unavailable);
    const auto reserve = [](Sql& writer) { return reserve_numbers(writer, Counter::rooms, 10); };
    CHECK(stores.wait(stores.database->write(reserve)) == 100001);
    CHECK(stores.wait(stores.database->write(reserve)) == 100011);
  }
  SECTION("opens again as it was, unless a newer version has had it") {
    CHECK_NOTHROW(Database(stores.loop, stores.clock, stores.opener()));
    CHECK(accounts::find_user(sql, "ann") == testing::guest("ann"));
    sql.run("INSERT INTO migrations (version) VALUES (999)");
    CHECK_THROWS_WITH(Database(stores.loop, stores.clock, stores.opener()), Catch::Contains("newer qiguan"));
  }
  if (sql.dialect() == Sql::Dialect::mysql) {
    SECTION("ends an idle transaction soon, and on MariaDB nothing else") {
      const bool mariadb = sql.run("SELECT VERSION()").at(0).text().find("MariaDB") != std::string::npos;
      const auto seconds = [&](const std::string& name) {
        return sql.run("SELECT @@" + name).at(0).number();
      };
      CHECK(seconds(mariadb ? "idle_transaction_timeout" : "wait_timeout") == 5);
      if (mariadb) CHECK(seconds("wait_timeout") > 7 * 24 * 3600);
    }
    SECTION("reconnects when MySQL has closed the connection") {
      const auto own_id = [](Sql& reader) { return reader.run("SELECT CONNECTION_ID()").at(0).number(); };
      const std::int64_t first = stores.wait(stores.database->read(own_id));
      sql.run_plain("KILL " + std::to_string(first));
      CHECK(stores.wait(stores.database->read(own_id)) != first);
    }
  }
}

}  // namespace qiguan::store
