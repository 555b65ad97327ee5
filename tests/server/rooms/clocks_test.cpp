#include "server/rooms/clocks.hpp"

#include <catch2/catch.hpp>

#include "tests/server/support/table.hpp"

namespace qiguan::rooms {
namespace {

using testing::Table;

// Both have moved, at no cost but the increment gained.
Table opened_with(TimeControl clock) {
  Table table = Table::in_battle(testing::terms_of("xiangqi", clock));
  table.move("h2e2");
  table.move("h7e7");
  return table;
}

Ms left_to_move(const Table& table) {
  return move_left_ms(*table.room.battle, table.room.terms.clock, table.now);
}

}  // namespace

TEST_CASE("a move costs its time and earns the increment") {
  Table table = opened_with({.total_ms = 60'000, .increment_ms = 2'000});
  table.move("h0g2", 5'000);
  table.pass(700);
  CHECK(clocks_at(*table.room.battle, table.now) == std::array<Ms, 2>{59'000, 61'300});
  CHECK(left_to_move(table) == 61'300);
}

TEST_CASE("the flag falls at the millisecond") {
  const auto [clock, allowance] = GENERATE(table<TimeControl, Ms>({
      {{.total_ms = 10'000}, 10'000},
      {{.total_ms = 10'000, .move_ms = 4'000}, 4'000},
      {{.total_ms = 10'000, .move_ms = 40'000}, 10'000},
      {{.total_ms = 10'000, .byoyomi_ms = 3'000}, 13'000},
      {{.total_ms = 10'000, .move_ms = 4'000, .byoyomi_ms = 3'000}, 4'000},
      {{.total_ms = 10'000, .move_ms = 11'000, .byoyomi_ms = 3'000}, 13'000},
  }));
  Table table = opened_with(clock);
  CHECK(left_to_move(table) == allowance);
  table.pass(allowance - 1);
  CHECK(table.room.status == Status::battle);
  CHECK(table.move("h0g2", 1) == "wrong_state");
  CHECK(table.verdict() == "0-1 timeout");
}

TEST_CASE("once the total has run out each move has the byoyomi, and no increment brings it back") {
  Table table = opened_with({.total_ms = 10'000, .increment_ms = 1'000, .byoyomi_ms = 3'000});
  REQUIRE(table.move("h0g2", 12'000) == "ok");
  table.move("h9g7");
  CHECK(left_to_move(table) == 3'000);
  REQUIRE(table.move("i0h0", 2'999) == "ok");
  table.move("i9h9");
  CHECK(table.room.battle->clocks_ms[0] == 0);
  CHECK(left_to_move(table) == 3'000);
}

TEST_CASE("a battle that times out before both have moved is aborted") {
  Table table = Table::in_battle();
  if (GENERATE(false, true)) table.move("h2e2");
  table.pass(90'000);
  CHECK(table.verdict() == "* aborted");
}

TEST_CASE("lag is refunded, but only from the quota") {
  Table table = opened_with({.total_ms = 600'000});
  table.move("h0g2", 2'000, 300);
  CHECK(table.room.battle->clocks_ms[0] == 598'300);
  table.move("h9g7", 100, 300);
  CHECK(table.room.battle->clocks_ms[1] == 600'000);

  const std::vector<std::string> moves{"a3a4", "a6a5", "c3c4", "c6c5", "g3g4",
                                       "g6g5", "i3i4", "i6i5", "i0h0", "i9h9"};
  for (const std::string& move : moves) REQUIRE(table.move(move, 5'000, 60'000) == "ok");
  const Ms refunded = table.room.battle->clocks_ms[1] - (600'000 - 5 * 5'000);
  CHECK(refunded == table.policy.lag_quota_ms + 4 * kQuotaEarnedMs);
}

TEST_CASE("the flag waits for a move that is on its way") {
  Table table = opened_with({.total_ms = 10'000});
  table.move("h0g2", 400, 400);
  table.move("h9g7");
  CHECK(table.move("i0h0", 10'399, 400) == "ok");
  CHECK(table.room.battle->clocks_ms[0] == 1);
}

TEST_CASE("the grace runs only on the absent player's turn") {
  Table table = opened_with({.total_ms = kHourMs});
  table.run("bob", SetOnline{false});
  table.move("h0g2", 10 * kMinuteMs);
  table.pass(table.policy.grace_ms - 1);
  CHECK(grace_left_ms(table.room, 1, table.policy, table.now) == 1);
  table.pass(1);
  CHECK(table.verdict() == "1-0 abandoned");
}

TEST_CASE("a reconnect resets no clock") {
  Table table = opened_with({.total_ms = 60'000});
  table.pass(20'000);
  table.run("ann", SetOnline{false});
  table.pass(20'000);
  table.run("ann", SetOnline{true});
  CHECK(left_to_move(table) == 20'000);
}

TEST_CASE("a pause is charged to nobody, and the grace starts afresh") {
  Table table = opened_with({.total_ms = kHourMs});
  table.run("ann", SetOnline{false});
  table.pass(80'000);
  const Ms paused_at = table.now;
  table.now += kDayMs;
  table.run("", EndPause{paused_at});
  CHECK(left_to_move(table) == kHourMs - 80'000);
  CHECK(grace_left_ms(table.room, 0, table.policy, table.now) == table.policy.grace_ms);
}

}  // namespace qiguan::rooms
