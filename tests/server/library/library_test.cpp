#include <catch2/catch.hpp>

#include "server/library/library.hpp"
#include "tests/server/library/support.hpp"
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
    for (int i = 0; i < 700; ++i) file += pgn(std::to_string(i % 600), i == 300 ? "h2e2 h9h1" : "h2e2 h9g7");
    const ImportReport report = import({"ann"}, file);
    CHECK(report.totals.imported == 599);
    CHECK(report.totals.duplicates == 100);
    CHECK(report.ids.size() == kMaxReported);
    REQUIRE(report.failures.size() == 1);
    CHECK(report.failures[0].game == 301);
    CHECK(seen_by("bo") == 599);
    CHECK(import({"bo"}, file).totals.duplicates == 699);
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
    CHECK(code_of([&] { stores.wait(library.add(by, third)); }) == "forbidden");
    stores.wait(library.erase(report.ids.at(0), "ann", false));
    CHECK(stores.wait(library.add(by, third)).fate == Addition::Fate::added);
  }
  SECTION("a full library takes no more") {
    connection.write(
        [](store::Sql& sql) { sql.run("UPDATE library_state SET games = ?", {kLibraryQuota.games - 1}); });
    const ImportReport report = import({}, game + pgn("2", "h2e2"));
    CHECK(report.totals.imported == 1);
    CHECK_THAT(report.failures.at(0).message, Catch::Contains("the library is full"));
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
