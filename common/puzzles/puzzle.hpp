#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/game.hpp"

namespace qiguan::puzzles {

// The side to move in a puzzle is its attacker, and the other its defender. Lengths count the attacker's
// moves.
enum class Goal : std::uint8_t {
  mate,      // win the game; in gomoku, make five
  material,  // gain kMaterialGain points for good, or mate
  line,      // play a recorded line, too long to prove
  best,      // play one move that the engine finds about as good as any
};

// With a chariot at 9, a horse or a cannon at 4, and any other piece at 1.
inline constexpr int kMaterialGain = 3;
inline constexpr int kLongestMate = 7;
inline constexpr int kLongestMaterialWin = 3;

struct Puzzle {
  std::string game;
  std::string rule;
  std::string fen;
  Goal goal = Goal::mate;
  // One solution against the longest defence: both sides' moves, ending with the attacker's.
  std::vector<std::string> line;
  std::vector<std::string> themes;
  int rating = 0;
  std::string played;  // the mistake that it retries, if any

  int length() const { return static_cast<int>(line.size() + 1) / 2; }
  bool operator==(const Puzzle&) const = default;
};

std::string_view name_of(Goal goal);
std::optional<Goal> goal_named(std::string_view name);

// Whether the game can have puzzles.
bool has_puzzles(std::string_view game);
std::unique_ptr<game::Game> start_of(const Puzzle& puzzle);
// As the game's own, but a pass is no move in a puzzle.
std::optional<game::Objection> objection_to(const game::Game& game, std::string_view move);

// A puzzle as one line of text, the same in the stock and in the database: its game, rule, goal, rating,
// themes, position, line and any mistake, between tabs.
std::string to_text(const Puzzle& puzzle);
// Throws std::invalid_argument.
Puzzle parse_puzzle(std::string_view text);

}  // namespace qiguan::puzzles
