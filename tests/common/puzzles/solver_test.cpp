#include "common/puzzles/solver.hpp"

#include <array>
#include <map>
#include <random>
#include <utility>

#include <catch2/catch.hpp>

#include "tests/common/puzzles/support.hpp"

namespace qiguan::puzzles {
namespace {

constexpr std::uint64_t kPlenty = 2'000'000;

int shortest(Solver& solver, int within) {
  return solver.shortest_win(within).value_or(Win{}).length;
}

// A board so full that trying everything is quick: random in its middle, and around that without a row of
// three.
std::string crowded_board(std::mt19937& random) {
  std::string fen;
  for (int row = 0; row < 15; ++row) {
    int gap = 0;
    for (int column = 0; column < 15; ++column) {
      const bool middle = row >= 5 && row < 10 && column >= 4 && column < 10;
      const char stone = middle ? "xxxxoo...."[random() % 10] : "xo"[(column / 2 + row) % 2];
      gap += stone == '.';
      if (stone == '.') continue;
      fen += (gap > 0 ? std::to_string(std::exchange(gap, 0)) : "") + stone;
    }
    fen += row < 14 ? '/' : ' ';
  }
  return fen + 'x';
}

TEST_CASE("the gomoku solver agrees with a plain search under every rule") {
  std::mt19937 random(1);
  std::map<int, int> seen;
  for (int round = 0; round < 600; ++round) {
    const Puzzle puzzle{"gomoku", std::array{"freestyle", "standard", "renju"}[round % 3],
                        crowded_board(random)};
    std::unique_ptr<game::Game> game;
    try {
      game = start_of(puzzle);
    } catch (const game::BadPosition&) {
      continue;
    }
    if (game->outcome().over() || game->legal().size() > 13) continue;
    CAPTURE(puzzle.rule, puzzle.fen);
    const int length = plainly_shortest(*game, 4);
    REQUIRE(shortest(*make_solver(puzzle, kPlenty), 4) == length);
    ++seen[length];
  }
  CHECK(seen.size() >= 4);
}

TEST_CASE("the xiangqi solver agrees with a plain search near the stock's positions") {
  const std::vector<Puzzle> stock = stock_of("xiangqi");
  std::mt19937 random(2);
  std::map<int, int> seen;
  for (int round = 0; round < 150; ++round) {
    Puzzle puzzle = stock[random() % stock.size()];
    puzzle.goal = Goal::mate;
    const std::unique_ptr<game::Game> game = start_of(puzzle);
    const std::unique_ptr<Solver> solver = make_solver(puzzle, kPlenty / 100);
    for (int ply = 0; ply < 2 && !game->outcome().over(); ++ply) {
      const std::string move = game->legal()[random() % game->legal().size()];
      game->play(move);
      solver->play(move);
    }
    if (game->outcome().over()) continue;
    CAPTURE(game->fen());
    const int length = plainly_shortest(*game, 2);
    REQUIRE(shortest(*solver, 2) == length);
    ++seen[length];
  }
  CHECK(seen.size() == 3);
}

TEST_CASE("a stalemate wins") {
  const Puzzle puzzle{"xiangqi", "wxf", "3k5/9/4P4/9/9/9/9/9/9/4K4 w - - 0 1"};
  CHECK(solve(*make_solver(puzzle, kPlenty), 3).size() == 1);
}

TEST_CASE("the defender may not check for ever") {
  // Red mates on the back rank as soon as Black stops checking.
  const std::string lap = "d0d1 i0i1 d1d0 i1i0 ";
  for (const char* rule : {"wxf-refuse", "wxf"}) {
    const Puzzle puzzle{"xiangqi", rule, "4k4/R8/1R7/9/9/9/9/9/9/3K4r w - - 0 1"};
    const std::unique_ptr<game::Game> game = start_of(puzzle);
    const std::unique_ptr<Solver> solver = make_solver(puzzle, kPlenty);
    std::vector<int> lengths;
    for (const std::string& move : moves_in(lap + "d0d1 i0i1 d1d0")) {
      if (game->turn() == 0) {
        lengths.push_back(shortest(*solver, 3));
        CHECK(lengths.back() == plainly_shortest(*game, 3));
      }
      game->play(move);
      solver->play(move);
    }
    CHECK(lengths.front() == 0);
    CHECK(lengths.back() > 0);
  }
}

TEST_CASE("material counts only if it cannot be taken back") {
  const Puzzle loose{"xiangqi", "wxf", "4k4/4a4/9/n8/9/9/9/9/9/R2K5 w - - 0 1", Goal::material};
  CHECK(solve(*make_solver(loose, kPlenty), 1) == moves_in("a0a6"));
  const Puzzle guarded{"xiangqi", "wxf", "4k4/4a4/9/n7r/9/9/9/9/9/R2K5 w - - 0 1", Goal::material};
  CHECK(solve(*make_solver(guarded, kPlenty), 1).empty());
}

TEST_CASE("a search stops at its allowance") {
  const Puzzle start{"xiangqi", "wxf",
                     "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"};
  CHECK_THROWS_AS(make_solver(start, 5'000)->shortest_win(7), OutOfNodes);
}

}  // namespace
}  // namespace qiguan::puzzles
