// Times the judge on random first moves in a stock's mates, which are its hardest work.

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "common/puzzles/judge.hpp"
#include "common/puzzles/solver.hpp"
#include "tests/bench/engine/command_line.hpp"

namespace qiguan::bench {
namespace {

bool is_settled_exhaustively(const puzzles::Puzzle& puzzle, const std::string& move) {
  const auto solver = make_solver(puzzle, puzzles::kJudgeNodes);
  solver->play(move);
  try {
    if (!solver->is_won()) solver->best_defence(puzzle.length() - 1);
    return true;
  } catch (const puzzles::OutOfNodes&) {
    return false;
  }
}

void time_judge(const Arguments& arguments) {
  constexpr long kSlowMs = 300;
  std::map<int, std::vector<puzzles::Puzzle>> by_length;
  std::ifstream file(arguments.text(0));
  for (std::string line; std::getline(file, line);) {
    const puzzles::Puzzle puzzle = puzzles::parse_puzzle(line);
    if (puzzle.goal == puzzles::Goal::mate) by_length[puzzle.length()].push_back(puzzle);
  }
  std::mt19937 random(1);
  for (const auto& [length, mates] : by_length) {
    std::vector<long> times_ms;
    int unsettled = 0;
    for (int round = 0; round < arguments.number(1); ++round) {
      const puzzles::Puzzle& puzzle = mates[random() % mates.size()];
      const std::vector<std::string> legal = start_of(puzzle)->legal();
      const std::string& move = legal[random() % legal.size()];
      const std::clock_t started = std::clock();
      judge(puzzle, {&move, 1});
      times_ms.push_back((std::clock() - started) * 1000 / CLOCKS_PER_SEC);
      unsettled += times_ms.back() > kSlowMs && !is_settled_exhaustively(puzzle, move);
    }
    std::ranges::sort(times_ms);
    std::cout << "in " << length << ": median " << times_ms[times_ms.size() / 2] << " ms of CPU, slowest "
              << times_ms.back() << " ms; " << unsettled << " of " << times_ms.size() << " ran out of nodes"
              << std::endl;
  }
}

}  // namespace
}  // namespace qiguan::bench

int main(int argc, char** argv) {
  return qiguan::bench::run(argc, argv, "STOCK_FILE MOVES_A_LENGTH", qiguan::bench::time_judge);
}
