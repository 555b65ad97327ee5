#include <map>
#include <random>
#include <set>

#include <catch2/catch.hpp>

#include "common/puzzles/judge.hpp"
#include "common/puzzles/solver.hpp"
#include "common/puzzles/themes.hpp"
#include "tests/common/puzzles/support.hpp"

namespace qiguan::puzzles {
namespace {

bool plays_out(const Puzzle& puzzle) {
  const std::unique_ptr<game::Game> game = start_of(puzzle);
  const int defender = 1 - game->turn();
  for (const std::string& move : puzzle.line) {
    if (game->objection(move)) return false;
    game->play(move);
  }
  return puzzle.goal == Goal::material || game->outcome() == game::loss_for(defender, game->outcome().reason);
}

TEST_CASE(
    "the stock has enough different puzzles of every length, which play out and are described as today") {
  for (const auto& [game, least] : std::map<std::string, std::size_t>{{"xiangqi", 2000}, {"gomoku", 500}}) {
    const std::vector<Puzzle> stock = stock_of(game);
    std::set<std::string> positions;
    std::set<int> lengths;
    for (const Puzzle& puzzle : stock) {
      Puzzle described = puzzle;
      describe(described);
      if (!plays_out(puzzle) || described != puzzle) FAIL(to_text(puzzle));
      positions.insert(puzzle.fen);
      if (puzzle.goal == Goal::mate) lengths.insert(puzzle.length());
    }
    CHECK(stock.size() >= least);
    CHECK(positions.size() == stock.size());
    CHECK(lengths == std::set{1, 2, 3, 4, 5, 6, 7});
  }
}

TEST_CASE("a sample of the stock is proved again") {
  std::mt19937 random(3);
  for (const char* game : {"xiangqi", "gomoku"}) {
    const std::vector<Puzzle> stock = stock_of(game);
    for (int round = 0; round < 15; ++round) {
      const Puzzle& puzzle = stock[random() % stock.size()];
      CAPTURE(puzzle.fen);
      CHECK(solve(*make_solver(puzzle, kJudgeNodes), kLongestMate).size() == puzzle.line.size());
    }
  }
}

TEST_CASE("classic mates are known by their names") {
  const auto [theme, fen, line] = GENERATE(table<std::string, std::string, std::string>({
      {"cannon_behind_horse", "4k4/9/4N4/9/9/C8/9/9/9/3K5 w", "a4e4"},
      {"double_cannons", "3aka3/9/9/4C4/9/C8/9/9/9/3K5 w", "a4e4"},
      {"smothered_palace", "3aka3/4c4/9/9/9/C8/9/9/9/3K5 w", "a4a9"},
      {"iron_bolt", "4ka3/4a4/4b4/9/9/4C4/9/9/3R5/3K5 w", "d1d9"},
      {"elbow_horse", "3aka3/4n4/9/3N5/9/9/9/9/9/3K5 w", "d6c8"},
      {"corner_horse", "3aka3/4n4/9/9/2N6/9/9/9/9/3K5 w", "c5d7"},
      {"angler_horse", "4ka3/9/2N6/9/9/9/9/9/R8/3K5 w", "a1a9"},
      {"double_chariots", "4k4/R8/1R7/9/9/9/9/9/9/3K5 w", "b7b9"},
      {"facing_generals", "3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1d1"},
  }));
  Puzzle puzzle{"xiangqi", "wxf", fen, Goal::mate, moves_in(line)};
  describe(puzzle);
  CAPTURE(theme, puzzle.themes);
  CHECK(plays_out(puzzle));
  CHECK(puzzle.themes.at(0) == theme);
}

}  // namespace
}  // namespace qiguan::puzzles
