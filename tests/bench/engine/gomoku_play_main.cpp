// Prints games of the gomoku expert against itself, under all three rules, for engine_fit_gomoku.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <random>

#include "common/bots/gomoku/expert/tree.hpp"
#include "common/bots/gomoku/tree.hpp"
#include "common/bots/search/deepen.hpp"
#include "common/gomoku/fen.hpp"
#include "tests/bench/engine/command_line.hpp"
#include "tests/bench/engine/gomoku_games.hpp"

namespace qiguan::bench {
namespace {

class SelfPlay {
 public:
  SelfPlay(bool plain, std::uint64_t nodes, std::uint64_t seed)
      : plain_(plain), nodes_(nodes), random_(seed) {}

  TrainingGame play(const std::string& rule) {
    // A long game teaches little for its time, but the network must have seen some crowded boards.
    const std::size_t most_plies = below(5) == 0 ? gomoku::kPointCount : 70;
    table_.clear();
    situation_ = {"gomoku", rule, std::string(gomoku::kStandardFen)};
    do {
      scatter_opening();
    } while (std::abs(search({.nodes = nodes_ / 8}).score) > 400);
    TrainingGame game{rule};
    for (const std::string& move : situation_.moves) game.plies.push_back({move});
    while (game.plies.size() < most_plies) {
      const bots::Analysis best = search({.nodes = nodes_});
      if (best.line.empty()) break;
      // A search meets many positions that follow a poor move.
      const bool strays = !best.plies_to_end && below(12) == 0;
      situation_.moves.push_back((strays ? search({.depth = 2, .whim = 400}) : best).line.front());
      game.plies.push_back({situation_.moves.back(), best.line.front(), best.score});
      if (best.plies_to_end.value_or(bots::kMaxPly) <= 7) break;
    }
    return game;
  }

 private:
  int below(int bound) { return static_cast<int>(random_() % bound); }

  // Up to six stones, which are too few for a foul or a five.
  void scatter_opening() {
    const int side = 4 + below(4);
    const gomoku::Point corner{below(gomoku::kSize + 1 - side), below(gomoku::kSize + 1 - side)};
    const bool central = below(3) == 0;
    situation_.moves.clear();
    for (int stones = 1 + below(6); stones > 0; --stones) {
      const std::string name =
          gomoku::point_name(central ? gomoku::Point{5 + below(5), 5 + below(5)}
                                     : gomoku::Point{corner.column + below(side), corner.row + below(side)});
      if (std::ranges::count(situation_.moves, name) == 0) situation_.moves.push_back(name);
    }
  }

  bots::Analysis search(const bots::Style& style) {
    table_.start_search();
    const auto tree =
        plain_ ? gomoku::grow_tree(situation_, table_) : gomoku::expert::grow_tree(situation_, table_);
    const auto is_open = [](const bots::Analysis& so_far) { return !so_far.plies_to_end; };
    return deepen(*tree, style, random_(), {.should_deepen = is_open});
  }

  bool plain_;
  std::uint64_t nodes_;
  std::mt19937_64 random_;
  bots::Table table_{1 << 18};
  bots::Situation situation_;
};

void print_games(const Arguments& arguments) {
  SelfPlay self_play(arguments.option("--search", "expert") == "plain", arguments.number(1),
                     arguments.number(2));
  // Renju has two sets of weights, and the other rules share one.
  const std::array<std::string, 4> rules = {"freestyle", "renju", "standard", "renju"};
  for (int game = 0; game < arguments.number(0); ++game)
    std::cout << self_play.play(rules[game % 4]) << std::endl;
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "GAMES NODES_A_MOVE SEED [--search=plain]",
                            qiguan::bench::print_games);
}
