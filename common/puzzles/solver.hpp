#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/puzzles/puzzle.hpp"

namespace qiguan::puzzles {

struct OutOfNodes : std::runtime_error {
  OutOfNodes() : std::runtime_error("The solver has used up its nodes.") {}
};

// Which of the attacker's moves are tried. The defender's always all are.
enum class Breadth : std::uint8_t {
  all,
  forcing,  // checks, or fours and threes: quick, and a win is still proved, but it may not be the shortest
};

struct Win {
  int length = 0;
  std::string move;
};

struct Defence {
  std::optional<int> loses_in;  // nothing if the move escapes
  std::string move;
};

// An exhaustive search for a puzzle's goal, `mate` or `material`, under the rules that rooms play by. Its
// searches share one allowance of nodes. Past that they throw OutOfNodes, and leave the position as it was.
// It holds at most 4 MiB.
class Solver {
 public:
  virtual ~Solver() = default;

  // Needs a legal move.
  virtual void play(std::string_view move) = 0;
  virtual void take_back() = 0;

  // With the attacker to move.
  virtual std::optional<Win> shortest_win(int within) = 0;

  // With the defender to move: whether the attacker's last move reached the goal,
  virtual bool is_won() = 0;
  // and if not, in a game that goes on, a move that escapes or else holds out longest.
  virtual Defence best_defence(int within) = 0;

  virtual std::uint64_t nodes_used() const = 0;
};

// Starts at the puzzle's position, and ignores its line.
std::unique_ptr<Solver> make_solver(const Puzzle& puzzle, std::uint64_t nodes,
                                    Breadth breadth = Breadth::all);

// The shortest win against the longest defence, or no moves if there is none. Throws OutOfNodes.
std::vector<std::string> solve(Solver& solver, int within);

}  // namespace qiguan::puzzles
