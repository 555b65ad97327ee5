#include "common/puzzles/solver.hpp"

#include "common/puzzles/gomoku_board.hpp"
#include "common/puzzles/proof_search.hpp"
#include "common/puzzles/xiangqi_board.hpp"

namespace qiguan::puzzles {

std::unique_ptr<Solver> make_solver(const Puzzle& puzzle, std::uint64_t nodes, Breadth breadth) {
  if (puzzle.game == "gomoku") return std::make_unique<ProofSearch<GomokuBoard>>(puzzle, nodes, breadth);
  return std::make_unique<ProofSearch<XiangqiBoard>>(puzzle, nodes, breadth);
}

std::vector<std::string> solve(Solver& solver, int within) {
  std::vector<std::string> line;
  const auto play = [&](const std::string& move) {
    solver.play(move);
    line.push_back(move);
  };
  while (const std::optional<Win> win = solver.shortest_win(within)) {
    play(win->move);
    within = win->length - 1;
    if (within == 0) break;
    play(solver.best_defence(within).move);
  }
  // The defender's last move may itself have lost, by repeating.
  if (!line.empty() && line.size() % 2 == 0) return {};
  return line;
}

}  // namespace qiguan::puzzles
