// Plays gomoku at full strength against one-ply line scoring that makes no mistakes on purpose.

#include <iostream>

#include "common/bots/players.hpp"
#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/duel.hpp"
#include "tests/bench/engine/tally.hpp"

namespace qiguan::bench {
namespace {

// Its whims vary the opening, and later only settle near ties.
bots::Analysis score_lines(bots::Situation situation, std::uint64_t seed) {
  situation.start = game::kind_named(situation.game)->standard_fen;
  bots::Table unused(0);
  const auto tree = bots::player_of(situation.game).grow_tree(situation, unused);
  return deepen(*tree, {.depth = 0, .whim = 1, .opening_whim = 30}, seed * 1000 + situation.moves.size(), {});
}

void challenge(const Arguments& arguments) {
  const bots::Budget budget{.nodes = static_cast<std::uint64_t>(arguments.number(2))};
  for (const int seat : {0, 1}) {
    Tally tally;
    for (int round = 0; round < arguments.number(1); ++round) {
      const auto choose = [&](const bots::Situation& situation, int turn) {
        return turn == seat ? bots::choose_move(situation, bots::kStrongestLevel, round, budget)
                            : score_lines(situation, round);
      };
      tally.add(duel({.game = "gomoku", .rule = arguments.text(0)}, choose), seat);
    }
    std::cout << (seat == 0 ? "as Black: " : "as White: ") << tally.summary() << std::endl;
  }
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "RULE GAMES_A_COLOUR BUDGET_NODES", qiguan::bench::challenge);
}
