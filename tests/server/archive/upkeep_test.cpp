#include <atomic>
#include <thread>

#include <catch2/catch.hpp>

#include "server/archive/retention.hpp"
#include "server/archive/snapshot_codec.hpp"
#include "server/archive/snapshot_table.hpp"
#include "server/base/bot.hpp"
#include "server/features/accounts/account_table.hpp"
#include "tests/server/support/scratch_stores.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::archive {
namespace {

// No game's moves, as packing must not care.
std::vector<Snapshot> odd_snapshots(std::size_t count) {
  std::vector<Snapshot> snapshots(count);
  std::uint32_t noise = 1;
  for (Snapshot& snapshot : snapshots) {
    noise = noise * 1'664'525 + 1'013'904'223;
    snapshot.move = std::to_string(noise % 1000);
    snapshot.notation = noise % 3 == 0 ? "" : "炮二平五 🐘";
    snapshot.fen = std::to_string(noise) + " '\\ ";
    snapshot.clocks_ms = {Ms{noise} * 1000, -Ms{noise % 7}};
  }
  return snapshots;
}

BattleRecord battle_of(const std::string& id, std::size_t plies, Ms ended_at,
                       const std::string& first = "ann", const std::string& second = "bob") {
  BattleRecord record;
  record.head.id = id;
  record.head.epoch = 1;
  record.head.seq = 1;
  record.head.terms = testing::terms_of();
  record.head.players[0] = testing::guest(first);
  record.head.players[1] = testing::guest(second);
  record.head.plies = plies;
  record.head.ended_at = ended_at;
  if (ended_at != 0) record.head.outcome = {game::Result::draw, game::Reason::agreement};
  record.snapshots = odd_snapshots(plies);
  return record;
}

}  // namespace

TEST_CASE("packed snapshots") {
  SECTION("come back as they were") {
    const std::vector<Snapshot> snapshots = odd_snapshots(GENERATE(0, 1, 80, 3000));
    const std::string packed = pack_snapshots(snapshots);
    CHECK(unpack_snapshots(packed) == snapshots);
    const std::vector<std::string> moves = unpack_first_moves(packed, 5);
    REQUIRE(moves.size() == std::min<std::size_t>(5, snapshots.size()));
    for (std::size_t ply = 0; ply < moves.size(); ++ply) CHECK(moves[ply] == snapshots[ply].move);
  }
  SECTION("of format 1 stay readable") {
    using namespace std::string_view_literals;
    const std::vector<Snapshot> snapshots = unpack_snapshots(
        "\x01\x78\xda\x33\xe2\xca\x30\x4a\x35\xe2\x2a\x2e\x4f\x2c\xe0\x7a\xde\xb4\xee\xc9\xae\x9e\xa7\x3b"sv
        "\x37\x3f\xd9\x35\x85\x8b\x2b\x2d\xb3\xa8\xb8\x84\xab\x38\x35\x39\x3f\x2f\x85\x4b\xd7\xcc\xc0\x80"sv
        "\x4b\xd7\x14\x48\x18\x70\x19\x19\x70\x01\x00\x5b\xb9\x13\x0c"sv);
    REQUIRE(snapshots.size() == 2);
    CHECK(snapshots[0] == Snapshot{"h2e2", "炮二平五", "first", {600, 500}});
    CHECK(snapshots[1] == Snapshot{"swap", "", "second", {600, 480}});
  }
  SECTION("are refused if damaged, or of another format") {
    const std::string packed = pack_snapshots(odd_snapshots(3));
    for (std::size_t size = 0; size < packed.size(); ++size)
      CHECK_THROWS_WITH(unpack_snapshots(packed.substr(0, size)), Catch::Contains("damaged"));
    std::string changed = packed;
    ++changed.back();
    CHECK_THROWS_WITH(unpack_snapshots(changed), Catch::Contains("damaged"));
    CHECK_THROWS_WITH(unpack_snapshots(packed + 'x'), Catch::Contains("damaged"));
    CHECK_THROWS_WITH(unpack_snapshots('\2' + packed.substr(1)), Catch::Contains("format 2"));
  }
}

TEST_CASE("the archive's upkeep") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  const auto connection = stores.opener()();
  store::Sql& sql = *connection;
  std::vector<accounts::NewGuest> people;
  for (const char* id : {"ann", "bob", "member"}) people.emplace_back().user = testing::guest(id);
  people.back().user.guest = false;
  accounts::add_guests(sql, people);

  const auto save = [&](const BattleRecord& record) {
    sql.in_transaction([&] { save_battles(sql, {&record, 1}); });
  };
  const auto store_packs = [&](const PackBatch& batch) {
    sql.in_transaction([&] { save_packs(sql, batch.packs); });
  };
  const auto pack_all = [&] {
    PackBatch batch;
    for (bool more = true; more; more = !batch.next_cursor.empty()) {
      batch = prepare_packs(sql, batch.next_cursor, 2);
      store_packs(batch);
    }
  };
  const auto erase_all = [&](Expiring kind, Ms ended_before) {
    std::set<std::string> guest_ids;
    for (bool more = true; more;) {
      sql.in_transaction([&] {
        Erasure erasure = erase_expired_battles(sql, kind, ended_before, 3);
        guest_ids.merge(erasure.guest_ids);
        more = erasure.more;
      });
    }
    return guest_ids;
  };
  const auto listed = [&](const std::string& table, const std::string& column = "battle_id") {
    std::string ids;
    const std::string query = "SELECT DISTINCT " + column + " FROM " + table + " ORDER BY 1";
    for (store::Row& row : sql.run(query)) ids.append(ids.empty() ? "" : " ").append(row.text());
    return ids;
  };

  SECTION("packs the ended battles, which read as before") {
    const std::vector<std::string> ids{"a", "b", "c", "d", "e"};
    const std::vector records{battle_of("a", 3, 0), battle_of("b", 9, 0), battle_of("c", 80, 7),
                              battle_of("d", 0, 8), battle_of("e", 1, 9)};
    for (const BattleRecord& record : records) save(record);
    const auto first_moves = first_moves_of(sql, ids, 5);
    CHECK(first_moves.at("c").size() == 5);
    pack_all();
    CHECK(listed("snapshots") == "a b");
    CHECK(listed("packed_snapshots") == "c e");
    for (const BattleRecord& record : records) CHECK(find_battle(sql, record.head.id) == record);
    CHECK(first_moves_of(sql, ids, 5) == first_moves);
    CHECK(battles_between(sql, 0, 10, "xiangqi", {10, ""}).items ==
          std::vector(records.begin() + 2, records.end()));
  }
  SECTION("leaves alone what would not come back the same, and goes on") {
    BattleRecord odd = battle_of("a", 2, 7);
    odd.snapshots[0].notation = "two\nlines";
    for (const BattleRecord& record : {odd, battle_of("b", 3, 7), battle_of("c", 3, 7)}) save(record);
    sql.run("DELETE FROM snapshots WHERE battle_id = 'b' AND ply = 1");
    pack_all();
    CHECK(listed("snapshots") == "a b");
    CHECK(listed("packed_snapshots") == "c");
    CHECK(find_battle(sql, "a") == odd);
  }
  SECTION("is not harmed by a second packer or a late writer") {
    save(battle_of("a", 4, 7));
    const PackBatch slow = prepare_packs(sql, "", 10);
    pack_all();
    store_packs(slow);
    for (const Ms ended_at : {0, 8}) {
      BattleRecord late = battle_of("a", 6, ended_at);
      late.head.epoch = 9;
      save(late);
    }
    CHECK(listed("snapshots").empty());
    CHECK(find_battle(sql, "a") == battle_of("a", 4, 7));
  }
  SECTION("leaves no pack of a battle that was erased meanwhile") {
    save(battle_of("a", 4, 7));
    const PackBatch slow = prepare_packs(sql, "", 10);
    erase_all(Expiring::guests, 8);
    store_packs(slow);
    CHECK(listed("packed_snapshots").empty());
  }
  SECTION("never shows a reader half a battle") {
    const std::vector<Snapshot> whole = odd_snapshots(20);
    const auto reading = stores.opener()();
    std::atomic<int> current = 0;
    std::atomic<int> halves = 0;
    std::atomic<int> reads = 0;
    save(battle_of("0", whole.size(), 1));
    std::jthread reader([&](const std::stop_token& stop) {
      for (; !stop.stop_requested(); ++reads) {
        const auto found = find_battle(*reading, std::to_string(current));
        if (found && found->snapshots != whole) ++halves;
      }
    });
    for (int next = 1; next <= 20 || reads < 20; ++next) {
      pack_all();
      erase_all(Expiring::guests, next + 1);
      save(battle_of(std::to_string(next), whole.size(), next + 1));
      current = next;
    }
    CHECK(halves == 0);
  }
  SECTION("erases the old battles of one kind whole, but for those that something needs") {
    const std::string bot = make_bot(1, "x").id;
    Ms time = 0;
    for (const char* id : {"aborted", "fixture", "guests", "library", "rated", "shared"}) {
      BattleRecord record = battle_of(id, 4, ++time);
      record.head.terms.opening = "swap2";
      record.head.aborted_by_admin = record.head.id == "aborted";
      if (record.head.id == "fixture") record.head.fixture.emplace();
      save(record);
    }
    share_battle(sql, "shared", "code");
    sql.run("INSERT INTO rating_changes VALUES ('rated', 1, 1, 1, 1)");
    sql.run(
        "INSERT INTO library_games VALUES (1, '', 0, 0, '', '', '', '', '', '', '', 0, '', 0, '', '', '')");
    sql.run("INSERT INTO library_battles VALUES (1, 'library', -1, 0)");
    sql.run("INSERT INTO review_positions VALUES ('battle:guests', 0, NULL, 0, 0, 0, '', '', '')");
    save(battle_of("member", 4, ++time, "ann", "member"));
    save(battle_of("member-bot", 4, ++time, bot, "member"));
    pack_all();
    save(battle_of("guest-bot", 4, ++time, "ann", bot));
    save(battle_of("young", 4, 100, "ann", bot));
    save(battle_of("running", 4, 0, "ann", bot));

    if (GENERATE(Expiring::guests, Expiring::bots) == Expiring::guests) {
      CHECK(erase_all(Expiring::guests, 100) == std::set<std::string>{"ann", "bob"});
      CHECK(listed("battles", "id") ==
            "aborted fixture library member member-bot rated running shared young");
      CHECK(listed("history") == "aborted fixture library member member-bot rated shared young");
      CHECK(listed("packed_snapshots") == "aborted fixture library member member-bot rated shared");
      CHECK(listed("battle_openings") == "aborted fixture library rated shared");
      CHECK(listed("review_positions", "subject").empty());
    } else {
      CHECK(erase_all(Expiring::bots, 100) == std::set<std::string>{"ann"});
      CHECK(listed("battles", "id") == "aborted fixture guests library member rated running shared young");
      CHECK(listed("history") == "aborted fixture guests library member rated shared young");
    }
    CHECK(listed("snapshots") == "running young");
  }
  SECTION("lets go of an idle guest and a deleted account with their last battle") {
    save(battle_of("a", 4, 7));
    accounts::erase_account(sql, "bob");
    const auto release_all = [&] {
      for (const char* id : {"ann", "bob", "member"}) accounts::release_guest(sql, id, 9);
    };
    release_all();
    CHECK(listed("users", "id") == "ann bob member");
    CHECK(accounts::take_idle_guests(sql, 9, 10).empty());
    erase_all(Expiring::guests, 8);
    release_all();
    CHECK(listed("users", "id") == "ann member");
    CHECK(accounts::take_idle_guests(sql, 9, 10) == std::vector<std::string>{"ann"});
  }
}

}  // namespace qiguan::archive
