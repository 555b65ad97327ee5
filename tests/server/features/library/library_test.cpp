#include <catch2/catch.hpp>

#include "server/features/library/library.hpp"
#include "tests/server/features/library/support.hpp"
#include "tests/server/support/scratch_stores.hpp"

namespace qiguan::library {

TEST_CASE("the library") {
  const std::string set_up = GENERATE(from_range(testing::store_set_ups()));
  CAPTURE(set_up);
  testing::ScratchStores stores(set_up);
  Connection connection(stores.opener());
  connection.write([](store::Sql& sql) { sql.run("INSERT INTO accounts (user_id) VALUES ('ann'), ('bo')"); });
  const words::WordList word_list(stores.loop, stores.clock, "");
  Library library(stores.loop, stores.clock, *stores.database, stores.opener(), word_list);
  Library other_server(stores.loop, stores.clock, *stores.database, stores.opener(), word_list);

  const auto import = [&](const Contributor& by, const std::string& file) {
    return stores.wait(library.import_file(by, file));
  };
  const auto seen_by = [&](const std::string& viewer_id) {
    return stores.wait(other_server.search({.viewer_id = viewer_id}, {}, 1)).total;
  };
  const std::string game = pgn("Ann 🐘", "h2e2 h9g7");

  SECTION("gets its openings once, even if they are deleted") {
    stores.wait(library.start());
    CHECK(seen_by("ann") == 12);
    stores.wait(library.erase(1, "ann", true));
    stores.wait(other_server.start());
    CHECK(seen_by("ann") == 11);
  }
  SECTION("imports in many batches, and skips what it has") {
    std::string file;
    for (int i = 0; i < 4700; ++i)
      file += pgn(std::to_string(i % 4600), i == 300 ? "h2e2 h9h1" : "h2e2 h9g7");
    const ImportReport report = import({"ann"}, file);
    CHECK(report.totals.imported == 4599);
    CHECK(report.totals.duplicates == 100);
    CHECK(report.ids.size() == kMaxReported);
    REQUIRE(report.failures.size() == 1);
    CHECK(report.failures[0].game == 301);
    CHECK(seen_by("bo") == 4599);
    CHECK(import({"bo"}, pgn("7", "h2e2 h9g7")).totals.duplicates == 1);
  }
  SECTION("a private game is no duplicate for others, and only one copy may be public") {
    const GameId hidden = import({"ann", true}, game).ids.at(0);
    CHECK(seen_by("bo") == 0);
    CHECK(import({"ann"}, game).ids == std::vector{hidden});
    const ImportReport shown = import({"bo"}, game + game);
    CHECK(shown.totals.imported == 1);
    CHECK(seen_by("ann") == 2);
    CHECK(code_of([&] { stores.wait(library.set_private(hidden, "ann", false)); }) == "conflict");
    stores.wait(library.set_private(shown.ids.at(0), "bo", true));
    CHECK(seen_by("ann") == 1);
    stores.wait(library.set_private(hidden, "ann", false));
    CHECK(seen_by("bo") == 2);
  }
  SECTION("a quota counts games and bytes, and a deletion makes room") {
    const Contributor by{"ann", false, {2, 1000}};
    const ImportReport report = import(by, game + pgn("long", "h2e2 {" + std::string(900, 'x') + "}") +
                                               pgn("2", "h2e2") + pgn("3", "h2e2") + game);
    CHECK(report.totals.imported == 2);
    CHECK(report.totals.duplicates == 1);
    REQUIRE(report.failures.size() == 2);
    CHECK_THAT(report.failures[1].message, Catch::StartsWith("game 4: you may keep 2 games"));
    const records::Record third = record_in(entry_in(pgn("3", "h2e2")).text);
    CHECK(code_of([&] { stores.wait(library.save(by, third, {"b1"})); }) == "forbidden");
    stores.wait(library.erase(report.ids.at(0), "ann", false));
    CHECK(stores.wait(library.save(by, third, {"b1"})).fate == Addition::Fate::added);
  }
  SECTION("a full library takes no more") {
    connection.write(
        [](store::Sql& sql) { sql.run("UPDATE library_state SET games = ?", {kLibraryQuota.games - 1}); });
    const ImportReport report = import({}, game + pgn("2", "h2e2"));
    CHECK(report.totals.imported == 1);
    CHECK_THAT(report.failures.at(0).message, Catch::Contains("the library is full"));
  }
  SECTION("the last of the room is kept for those who have little, and then for admins") {
    const auto fill_to = [&](std::int64_t bytes) {
      connection.write([&](store::Sql& sql) { sql.run("UPDATE library_state SET bytes = ?", {bytes}); });
    };
    const Contributor ann{"ann", true, kAccountQuota};
    const Contributor bo{"bo", true, kAccountQuota};
    std::string many;
    for (int i = 0; i < kGuestQuota.games; ++i) many += pgn(std::to_string(i), "h2e2");
    import(ann, many);
    fill_to(kRoomForAccounts.bytes);
    CHECK_THAT(import(ann, game).failures.at(0).message, Catch::Contains("nearly full"));
    CHECK(import(bo, game).totals.imported == 1);
    fill_to(kRoomForUsers.bytes);
    CHECK_THAT(import(bo, pgn("2", "h2e2")).failures.at(0).message, Catch::Contains("the library is full"));
    CHECK(import({"bo"}, pgn("2", "h2e2")).totals.imported == 1);
  }
  SECTION("a game is parsed once for all its pages, and anew when it has changed") {
    const GameId id = import({"ann"}, game).ids.at(0);
    const auto read = [&] { return stores.wait(other_server.tree(id, "bo", 1)); };
    CHECK(read().nodes.size() == 2);
    stores.wait(library.rename(id, "ann", "Renamed", true));
    CHECK(read().summary.title == "Renamed");
    connection.write([](store::Sql& sql) { sql.run("UPDATE library_games SET record = 'unreadable'"); });
    CHECK(read().nodes.size() == 2);
    stores.wait(library.set_private(id, "ann", true));
    CHECK(code_of(read) == "not_found");
  }
  SECTION("old tombstones are pruned, and a server that missed them forgets their games all the same") {
    const auto prune_at = [&](Ms now_ms) {
      for (bool more = true; more;)
        connection.write([&](store::Sql& sql) { more = prune_tombstones(sql, now_ms); });
      std::int64_t rows = 0;
      connection.read(
          [&](store::Sql& sql) { rows = sql.run("SELECT COUNT(*) FROM library_changes").at(0).number(); });
      return rows;
    };
    const std::vector<GameId> ids = import({"ann"}, game + pgn("2", "h2e2") + pgn("3", "h2e2")).ids;
    CHECK(seen_by("bo") == 3);
    stores.wait(library.erase(ids.at(0), "ann", false));
    CHECK(prune_at(1000) == 3);
    stores.wait(library.erase(ids.at(1), "ann", false));
    CHECK(prune_at(999 + kTombstoneMs) == 3);
    CHECK(prune_at(1000 + kTombstoneMs) == 2);
    CHECK(seen_by("bo") == 1);
    CHECK(prune_at(1000 + 2 * kTombstoneMs) == 1);
    CHECK(stores.wait(library.search({}, {}, 1)).total == 1);
  }
  SECTION("a battle is known again after a player is renamed") {
    const auto save = [&](const std::string& red, bool is_private) {
      const SavedBattle battle{.battle_id = "b1", .privacy_chosen = true};
      return stores
          .wait(library.save({"ann", is_private}, record_in(entry_in(pgn(red, "h2e2")).text), battle))
          .id;
    };
    const GameId id = save("Ann", false);
    CHECK(save("Anna", true) == id);
    CHECK(seen_by("bo") == 0);
  }
  SECTION("a deleted user's games go, and no more come") {
    import({"ann"}, game + pgn("2", "h2e2"));
    import({"bo"}, pgn("3", "h2e2"));
    CHECK(seen_by("bo") == 3);
    connection.write([](store::Sql& sql) {
      sql.run("DELETE FROM accounts WHERE user_id = 'ann'");
      erase_games_of(sql, "ann");
    });
    CHECK(seen_by("bo") == 1);
    CHECK(code_of([&] { import({"ann"}, game); }) == "unauthenticated");
    CHECK(code_of([&] { library.check_not_importing("ann"); }) == "ok");
  }
  SECTION("its migration can run again where it may have stopped half-way") {
    import({"ann"}, game);
    if (set_up != "sqlite") {
      connection.write([](store::Sql& sql) { sql.run("DELETE FROM migrations WHERE version >= 3"); });
    }
    const store::Database again(stores.loop, stores.clock, stores.opener());
    CHECK(import({"ann"}, pgn("2", "h2e2")).ids == std::vector<GameId>{2});
  }
}

}  // namespace qiguan::library
