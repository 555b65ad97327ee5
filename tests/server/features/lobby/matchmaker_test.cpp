#include "server/features/lobby/matchmaker.hpp"

#include <catch2/catch.hpp>

#include "tests/server/support/manual_clock.hpp"

namespace qiguan::lobby {

TEST_CASE("the matchmaker") {
  using Pairs = std::vector<std::string>;
  testing::ManualClock clock;
  Pairs pairs;
  Matchmaker matchmaker(clock, {[](const std::string& one, const std::string& other) {
                                  return one != "rude" && other != "rude";
                                },
                                [&](const Seeker& first, const Seeker& second) {
                                  pairs.push_back(first.user_id + ' ' + second.user_id);
                                }});
  const auto seek = [&](const std::string& id, std::int64_t points, std::int64_t side_balance,
                        Terms terms = {"xiangqi"}) {
    matchmaker.add({id, std::move(terms), points, side_balance, clock.now_ms()});
  };

  SECTION("pairs the nearest, and gives seat 0 to whoever has had it less") {
    seek("low", 1400, 0);
    seek("high", 1700, 3);
    seek("new", 1560, -1);
    CHECK(pairs == Pairs{"new high"});
    CHECK(matchmaker.has("low"));
  }
  SECTION("reaches further with waiting") {
    seek("low", 1000, 1);
    seek("high", 1700, 0);
    clock.advance(9'999);
    CHECK(pairs.empty());
    clock.advance(1);
    CHECK(pairs == Pairs{"high low"});
  }
  SECTION("keeps games, clocks and rated play apart") {
    seek("a", 1500, 0);
    seek("b", 1500, 0, {.game = "gomoku"});
    seek("c", 1500, 0, {.game = "xiangqi", .clock = {60'000}});
    seek("d", 1500, 0, {.game = "xiangqi", .rated = true});
    clock.advance(kMinuteMs);
    CHECK(pairs.empty());
  }
  SECTION("pairs nobody with themselves, with one who left, or with one they may not meet") {
    seek("gone", 1500, 0);
    matchmaker.remove("gone");
    seek("rude", 1500, 0);
    seek("a", 1500, 0);
    seek("a", 1500, 0);
    seek("b", 1600, 1);
    CHECK(pairs == Pairs{"a b"});
  }
}

}  // namespace qiguan::lobby
