// Plays each level from LOWEST + 1 to HIGHEST against the one below, colours alternating.

#include <iostream>

#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/duel.hpp"
#include "tests/bench/engine/tally.hpp"

namespace qiguan::bench {
namespace {

void climb(const Arguments& arguments) {
  const bots::Situation start{.game = arguments.text(0), .rule = arguments.text(1)};
  const bots::Budget budget{.nodes = static_cast<std::uint64_t>(arguments.number(5))};
  for (int level = arguments.number(2) + 1; level <= arguments.number(3); ++level) {
    Tally tally;
    for (int round = 0; round < arguments.number(4); ++round) {
      const int seat = round % 2;
      const auto choose = [&](const bots::Situation& situation, int turn) {
        return bots::choose_move(situation, turn == seat ? level : level - 1, round, budget);
      };
      tally.add(duel(start, choose), seat);
    }
    std::cout << "level " << level << " against " << level - 1 << ": " << tally.summary() << std::endl;
  }
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "GAME RULE LOWEST HIGHEST GAMES BUDGET_NODES", qiguan::bench::climb);
}
