#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "common/puzzles/puzzle.hpp"

namespace qiguan::puzzles {

// Moves that are no attempt at the puzzle: one is illegal, or they go on too long, or the defence is weaker
// than the judge's.
struct BadAttempt : std::invalid_argument {
  BadAttempt(game::Objection cause, bool is_illegal)
      : std::invalid_argument(cause.message), objection(std::move(cause)), illegal(is_illegal) {}

  game::Objection objection;
  bool illegal;
};

enum class Verdict : std::uint8_t { continues, solved, wrong };

// Why a move is wrong.
enum class Flaw : std::uint8_t {
  escapes,   // the defender gets away
  too_slow,  // it still wins, but later
  loses,     // the defender now wins by force
  weaker,    // the puzzle has no mate to miss, and there is a better move
};

struct Judgement {
  Verdict verdict = Verdict::wrong;
  std::string reply;  // when it continues
  // The rest are for a wrong move.
  std::size_t ply = 0;
  Flaw flaw = Flaw::escapes;
  std::vector<std::string> refutation;  // from the defender's reply on; empty if the move ended the game
};

// A step of the solution, for hints.
struct NextMove {
  std::string move;
  std::vector<std::string> points;  // the piece to move, or in gomoku a square of points with the move in it
  bool forces = false;              // it checks, or makes a four
};

inline constexpr std::uint64_t kJudgeNodes = 3'000'000;

// Whether the moves keep to the puzzle's own line. Then these functions search nothing.
bool follows_line(const Puzzle& puzzle, std::span<const std::string> moves);

// Both throw BadAttempt, and take up to kJudgeNodes of the solver's. Should those not suffice, a move is
// right only if it wins by forcing moves.

// `moves` are both sides', and end with the attacker's.
Judgement judge(const Puzzle& puzzle, std::span<const std::string> moves);
// `moves` are both sides', and end with the defender's if there are any.
NextMove next_move(const Puzzle& puzzle, std::span<const std::string> moves);

}  // namespace qiguan::puzzles
