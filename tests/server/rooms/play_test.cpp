#include <catch2/catch.hpp>

#include "server/rooms/clocks.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::rooms {

using testing::Table;

TEST_CASE("a resent move is played once, even if it ended the battle") {
  Table table = Table::in_battle();
  for (const std::string& move : testing::quick_mate) REQUIRE(table.move(move) == "ok");
  REQUIRE(table.verdict() == "1-0 checkmate");
  table.run("bob", SetReady{true});  // the seats swap
  const std::int64_t seq = table.room.seq;
  CHECK(table.run("ann", Move{6, "h4e4"}) == "ok");
  CHECK(table.run("ann", Move{0, "b2e2"}) == "ok");
  CHECK(table.run("bob", Move{6, "h4e4"}) == "wrong_state");
  CHECK(table.room.seq == seq);
}

TEST_CASE("a battle settles once") {
  Table table = Table::in_battle();
  for (const std::string& move : testing::quick_mate) table.move(move);
  CHECK(table.run("ann", Resign{}) == "wrong_state");
  table.pass(20 * kMinuteMs);
  CHECK(table.verdict() == "1-0 checkmate");
}

TEST_CASE("stalemate settles as a loss, also when Black starts") {
  Terms terms = testing::terms_of();
  terms.start_fen = "4k4/9/9/9/9/9/9/r8/9/3K5 b - - 0 1";
  Table table = Table::in_battle(terms);
  CHECK(table.mover() == "bob");
  REQUIRE(table.move("a2a1") == "ok");
  CHECK(table.verdict() == "0-1 stalemate");
  CHECK(table.run("bob", Move{0, "a2a1"}) == "ok");
}

TEST_CASE("an illegal move says why") {
  Table table = Table::in_battle();
  CHECK(table.move("b0d1") == "illegal_move");
  CHECK(table.detail == "horse_leg");
}

TEST_CASE("offers") {
  Table table = Table::in_battle();
  table.move("h2e2");

  SECTION("two can't cross") {
    REQUIRE(table.offer("ann", OfferKind::draw) == "ok");
    CHECK(table.offer("bob", OfferKind::draw) == "conflict");
    CHECK(table.offer("ann", OfferKind::undo) == "conflict");
    CHECK(table.answer("ann", true) == "forbidden");
    CHECK(table.answer("bob", true) == "ok");
    CHECK(table.verdict() == "1/2-1/2 agreement");
  }
  SECTION("a move expires one, and its answer does not fit the next") {
    table.offer("ann", OfferKind::undo);
    const Answer late{table.room.battle->offer->id, true};
    table.move("h7e7");
    CHECK(table.run("bob", late) == "expired");
    table.offer("bob", OfferKind::draw);
    CHECK(table.run("ann", late) == "expired");
  }
  SECTION("the end of the battle expires one") {
    table.offer("ann", OfferKind::draw);
    table.run("ann", Resign{});
    CHECK_FALSE(table.room.battle->offer);
  }
  SECTION("after a no, its maker must wait") {
    table.offer("ann", OfferKind::draw);
    table.answer("bob", false);
    table.pass(table.policy.offer_cooldown_ms - 1);
    CHECK(table.offer("ann", OfferKind::undo) == "rate_limited");
    table.pass(1);
    CHECK(table.offer("ann", OfferKind::undo) == "ok");
  }
  SECTION("each player has three undos") {
    for (int undo = 0; undo < 3; ++undo) {
      REQUIRE(table.offer("ann", OfferKind::undo) == "ok");
      table.answer("bob", true);
      table.move("h2e2");
    }
    CHECK(table.offer("ann", OfferKind::undo) == "forbidden");
    table.move("h7e7");
    CHECK(table.offer("bob", OfferKind::undo) == "ok");
  }
}

TEST_CASE("an undo restores the turn, both clocks and the time before byoyomi") {
  Table table = Table::in_battle(testing::terms_of("xiangqi", {.total_ms = 10'000, .byoyomi_ms = 5'000}));
  table.move("h2e2", 1'000);
  table.move("h7e7", 2'000);
  table.move("h0g2", 11'000);
  const std::int64_t seq_before = table.room.seq;
  table.offer("ann", OfferKind::undo);
  table.pass(12'000);
  table.answer("bob", true);

  CHECK(table.room.battle->clocks_ms == std::array<Ms, 2>{9'000, 8'000});
  CHECK(table.run("bob", Move{2, "h9g7"}) == "not_your_turn");
  CHECK(table.run("ann", Move{2, "h0g2", seq_before}) == "stale_ply");
  CHECK(table.run("bob", Resign{seq_before}) == "stale_ply");
  CHECK(table.run("bob", MakeOffer{OfferKind::draw, seq_before}) == "stale_ply");
  // Bob's old deadline passes without effect.
  CHECK(table.move("b0c2", 13'999) == "ok");
}

TEST_CASE("an undo restores the repetition history") {
  Table table = Table::in_battle();
  for (const char* move : {"h0g2", "h9g7", "g2h0", "g7h9"}) table.move(move);
  table.offer("bob", OfferKind::undo);
  table.answer("ann", true);
  for (const char* move : {"g7h9", "h0g2", "h9g7", "g2h0"}) REQUIRE(table.move(move) == "ok");
  table.move("g7h9");
  CHECK(table.verdict() == "1/2-1/2 repetition");
}

TEST_CASE("a request from before a rematch is stale") {
  Table table;
  table.reach(Status::battle_over);
  const std::int64_t seq = table.room.seq;
  table.ready_both();
  table.pass(table.policy.countdown_ms);
  CHECK(table.run("ann", Resign{seq}) == "stale_ply");
  CHECK(table.run("ann", Resign{table.room.seq}) == "ok");
}

}  // namespace qiguan::rooms
