#include "common/tournament/round_robin.hpp"

#include <algorithm>
#include <catch2/catch.hpp>
#include <cstdlib>
#include <set>
#include <string>

namespace qiguan::tournament {
namespace {

std::string as_in_tables(const Round& round) {
  std::string text;
  for (const Board& board : round.boards) {
    text += std::to_string(board.players[0] + 1) + '-' + std::to_string(board.players[1] + 1) + ' ';
  }
  return text;
}

}  // namespace

TEST_CASE("Six players follow Berger's table") {
  const std::array table{"1-6 2-5 3-4 ", "6-4 5-3 1-2 ", "2-6 3-1 4-5 ",
                         "6-5 1-4 2-3 ", "3-6 4-2 5-1 ", "6-1 5-2 4-3 "};
  for (std::size_t index = 0; index < table.size(); ++index)
    CHECK(as_in_tables(round_robin_round(6, index)) == table[index]);
}

TEST_CASE("In each cycle everyone meets everyone once, with even colours, and of an odd number rests once") {
  const auto players = GENERATE(range<std::size_t>(2, 22));
  std::set<std::array<Player, 2>> seatings;
  for (std::size_t cycle = 1; cycle <= 2; ++cycle) {
    std::set<std::pair<Player, Player>> meetings;
    std::vector<int> balances(players);
    std::vector<std::size_t> rests(players);
    for (std::size_t index = round_robin_rounds(players, cycle - 1);
         index < round_robin_rounds(players, cycle); ++index) {
      const Round round = round_robin_round(players, index);
      std::set<Player> placed;
      for (const Board& board : round.boards) {
        seatings.insert(board.players);
        meetings.insert(std::minmax(board.players[0], board.players[1]));
        placed.insert(board.players.begin(), board.players.end());
        ++balances.at(board.players[0]);
        --balances.at(board.players[1]);
      }
      for (const Bye& bye : round.byes) {
        CHECK(bye.points == 0);
        placed.insert(bye.player);
        ++rests.at(bye.player);
      }
      REQUIRE(placed.size() == players);
      REQUIRE(round.boards.size() == players / 2);
    }
    CHECK(meetings.size() == players * (players - 1) / 2);
    CHECK(seatings.size() == meetings.size() * cycle);
    CHECK(std::ranges::all_of(balances, [](int balance) { return std::abs(balance) <= 1; }));
    CHECK(rests == std::vector<std::size_t>(players, players % 2));
  }
}

}  // namespace qiguan::tournament
