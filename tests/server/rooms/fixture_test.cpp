#include <catch2/catch.hpp>

#include "server/rooms/clocks.hpp"
#include "server/rooms/codec.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::rooms {
namespace {

constexpr Ms kNoShowMs = 5 * kMinuteMs;

testing::Table tournament_table(TimeControl clock = kDefaultTimeControl) {
  testing::Table table(testing::terms_of("xiangqi", clock));
  SeatPair pair;
  pair.users = {testing::guest("ann"), testing::guest("bob")};
  pair.fixture = Fixture{"open", 1, 1, "planned", kNoShowMs};
  table.run("", pair);
  return table;
}

}  // namespace

TEST_CASE("a tournament's battle starts without its players, and waits past the grace and the move's limit") {
  testing::Table table = tournament_table();
  table.run("ann", SetOnline{false});
  table.pass(table.policy.countdown_ms);
  table.run("bob", SetOnline{false});  // as is found out only now
  table.pass(kNoShowMs - 1);
  REQUIRE(table.room.status == Status::battle);
  CHECK(table.room.battle->id == "planned");

  SECTION("both lose if neither comes") {
    table.pass(1);
    CHECK(table.verdict() == "* forfeit");
  }
  SECTION("one who came wins, though their phone sleeps again") {
    for (const bool online : {true, false}) table.run("bob", SetOnline{online});
    table.pass(1);
    CHECK(table.verdict() == "0-1 forfeit");
  }
  SECTION("the second player has as long from the first move") {
    table.run("ann", SetOnline{true});
    table.move("h2e2");
    table.pass(kNoShowMs - 1);
    CHECK(table.room.status == Status::battle);
    table.pass(1);
    CHECK(table.verdict() == "1-0 forfeit");
  }
}

TEST_CASE("a clock that runs out before a first move is a forfeit, and no abort") {
  testing::Table table = tournament_table({.total_ms = kMinuteMs});
  table.pass(table.policy.countdown_ms + kMinuteMs);
  CHECK(table.verdict() == "0-1 forfeit");
}

TEST_CASE("a pause stops the clocks and the grace, outlasts a change of owner, and ends by itself") {
  testing::Table table = tournament_table();
  table.pass(table.policy.countdown_ms);
  for (const char* move : {"h2e2", "h9g7"}) table.move(move);
  table.pass(10 * kSecondMs);
  table.run("", SetPaused{true});
  table.run("ann", SetOnline{false});
  table.pass(kHourMs);

  table.room = decode_room(encode_checkpoint(table.room));
  const Ms stopped_at = table.now;
  table.now += kDayMs;
  table.run("", EndPause{stopped_at});
  table.pass(kMaxPauseMs - kHourMs - 1);
  CHECK(table.room.battle->paused_at);
  table.pass(1);
  CHECK(!table.room.battle->paused_at);
  CHECK(move_left_ms(*table.room.battle, table.room.terms.clock, table.now) == 80 * kSecondMs);
}

TEST_CASE("an arbiter's result during the countdown gives the board its battle, once") {
  testing::Table table = tournament_table();
  table.run("", Adjudicate{game::Outcome{game::Result::draw, game::Reason::adjudication}});
  table.run("", Adjudicate{game::loss_for(0, game::Reason::forfeit)});
  CHECK(table.room.battle->id == "planned");
  CHECK(table.verdict() == "1/2-1/2 adjudication");
}

}  // namespace qiguan::rooms
