#include <catch2/catch.hpp>

#include "server/features/computer/tactics.hpp"
#include "server/rooms/codec.hpp"
#include "server/rooms/listing.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::computer {
namespace {

using rooms::OfferKind;
using rooms::Status;
using testing::Table;

Table ann_with_bot(int anns_seat = 0, const Terms& terms = testing::terms_of()) {
  Table table(terms);
  table.run("ann", rooms::Join{testing::guest("ann"), anns_seat});
  table.run("ann", rooms::AddBot{make_bot(3, "x")});
  table.run("ann", rooms::SetReady{true});
  table.pass(table.policy.countdown_ms);
  return table;
}

}  // namespace

TEST_CASE("a bot never sits alone") {
  Table table = ann_with_bot(GENERATE(0, 1));
  SECTION("when the person leaves the battle") {
    table.run("ann", rooms::Leave{});
  }
  SECTION("when the person stays away") {
    table.run("ann", rooms::Resign{});
    table.run("ann", rooms::SetOnline{false});
    table.pass(table.policy.grace_ms);
  }
  CHECK(table.statuses.end()[-2] == Status::wait);
  CHECK(table.room.status == Status::empty);
  CHECK(table.room.host_id.empty());
  table.pass(table.policy.empty_ms);
  CHECK(table.closed);
}

TEST_CASE("a rematch with a bot passes through every status, with the sides swapped") {
  const int seat = GENERATE(0, 1);
  Table table = ann_with_bot(seat);
  table.run("ann", rooms::Resign{});
  table.statuses.clear();
  table.run("ann", rooms::SetReady{true});
  CHECK(table.statuses == std::vector{Status::multiple_wait, Status::match_success});
  CHECK(table.room.seats_bot(seat));
  CHECK(table.room.host_id == "ann");
}

TEST_CASE("an undo against a bot") {
  Table table = ann_with_bot(1);
  table.move("h2e2", 1'000);
  CHECK(table.offer("ann", OfferKind::undo) == "wrong_state");
  const auto clocks = table.room.battle->clocks_ms;
  table.move("h7e7", 2'000);
  const BotTurn turn = bot_turn_in(table.room).value();

  SECTION("gives back the time of both plies") {
    table.move("h0g2", 3'000);
    CHECK(table.offer("ann", OfferKind::undo) == "ok");
    CHECK(table.room.battle->plies.size() == 1);
    CHECK(table.room.battle->clocks_ms == clocks);
    CHECK(latest_offer_id(rooms::decode_room(encode_checkpoint(table.room))) ==
          "100001-" + std::to_string(table.room.seq - 2));
  }
  SECTION("makes the move that the bot was thinking of stale") {
    CHECK(table.offer("ann", OfferKind::undo) == "ok");
    table.move("b7e7");
    CHECK(bot_turn_in(table.room) != turn);
    CHECK(table.run(turn.bot_id, rooms::Move{turn.ply, "h0g2", turn.rewound_seq}) == "stale_ply");
  }
  SECTION("waits for no cool-down") {
    table.offer("ann", OfferKind::draw);
    CHECK(table.offer("ann", OfferKind::undo) == "conflict");
    CHECK(bot_turn_in(table.room)->offer_id == table.room.battle->offer->id);
    table.answer(turn.bot_id, false);
    CHECK(bot_turn_in(table.room) == turn);
    CHECK(table.offer("ann", OfferKind::undo) == "ok");
  }
}

TEST_CASE("a duel is listed until it ends, and its room closes soon after") {
  Table table;
  const auto is_listed = [&] {
    return std::ranges::count(listings_of(table.room), rooms::kDuelList, &store::Listing::list) == 1;
  };
  table.run("", rooms::SeatPair{{make_bot(1, "x"), make_bot(1, "y")}});
  CHECK(is_listed());
  table.pass(table.policy.countdown_ms);
  CHECK(is_listed());
  for (const std::string& move : testing::quick_mate) table.move(move);
  CHECK(!is_listed());
  CHECK(!bot_turn_in(table.room));
  table.pass(table.policy.empty_ms);
  CHECK(table.closed);
}

TEST_CASE("a bot that always takes until the last moment does not lose on time") {
  const TimeControl clock = GENERATE(values<TimeControl>(
      {kDefaultTimeControl, {1'000}, {60'000}, {1'000, 1'000}, {60'000, 0, 1'000}, {1'000, 0, 0, 1'000}}));
  CAPTURE(clock.total_ms, clock.increment_ms, clock.move_ms, clock.byoyomi_ms);
  constexpr Ms kToStoreMs = 5;
  Table table = ann_with_bot(0, testing::terms_of("xiangqi", clock));
  rooms::Battle& battle = *table.room.battle;
  for (int count = 0; count < 150; ++count) {
    table.move("h2e2");
    const Timing timing = timing_in(table.room, Options(), table.now);
    REQUIRE(timing.effort_ms <= timing.latest_ms);
    REQUIRE(timing.earliest_ms <= timing.latest_ms);
    REQUIRE(table.move("h7e7", timing.latest_ms + kToStoreMs) == "ok");
    // The board goes back and the clocks don't.
    battle.game = rooms::CopyableGame(table.room.terms);
    battle.plies.clear();
  }
}

TEST_CASE("a bot takes a draw when it is clearly worse, or level after a fight") {
  CHECK(!accepts_draw(0, 10));
  CHECK(accepts_draw(-300, 10));
  CHECK(accepts_draw(0, 80));
  CHECK(!accepts_draw(150, 80));
}

}  // namespace qiguan::computer
