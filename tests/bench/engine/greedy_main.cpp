// Plays jieqi at one level against a greedy player, which mates if it can, else takes the most valuable
// piece, else moves at random.

#include <algorithm>
#include <array>
#include <iostream>
#include <random>

#include "common/jieqi/fen.hpp"
#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/duel.hpp"
#include "tests/bench/engine/tally.hpp"

namespace qiguan::bench {
namespace {

int greed_for(game::Game& game, const jieqi::Board& board, const std::string& move) {
  constexpr std::array<int, xiangqi::kPieceKindCount> kWorths{0, 20, 20, 40, 90, 45, 10};
  constexpr int kCoveredWorth = 32;
  constexpr int kMate = 1000;
  if (!jieqi::is_covered(board, jieqi::move_in(move).from)) {
    game.play(move);
    const bool wins = game.outcome().result == game::loss_for(game.turn(), game::Reason::none).result;
    game.take_back();
    if (wins) return kMate;
  }
  const xiangqi::Square to = jieqi::move_in(move).to;
  if (jieqi::is_covered(board, to)) return kCoveredWorth;
  return board.at(to) ? kWorths[board.at(to).kind()] : 0;
}

bots::Analysis grab(const bots::Situation& situation, std::mt19937_64& random) {
  const auto game = game::kind_named(situation.game)->start(situation.rule, jieqi::kStandardFen);
  for (const std::string& move : situation.moves) game->play(move);
  const jieqi::Board board = jieqi::parse_fen(game->fen()).board;
  std::vector<std::string> legal = game->legal();
  std::ranges::shuffle(legal, random);
  return {.line = {std::ranges::max(legal, {},
                                    [&](const std::string& move) { return greed_for(*game, board, move); })}};
}

void challenge(const Arguments& arguments) {
  const bots::Budget budget{.nodes = static_cast<std::uint64_t>(arguments.number(2))};
  std::mt19937_64 random(1);
  Tally tally;
  for (int round = 0; round < arguments.number(1); ++round) {
    const int seat = round % 2;
    const auto choose = [&](const bots::Situation& situation, int turn) {
      return turn == seat ? bots::choose_move(situation, arguments.number(0), round, budget)
                          : grab(situation, random);
    };
    tally.add(duel({.game = "jieqi", .rule = "wxf-refuse"}, choose, round), seat);
  }
  std::cout << tally.summary() << std::endl;
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "LEVEL GAMES BUDGET_NODES", qiguan::bench::challenge);
}
