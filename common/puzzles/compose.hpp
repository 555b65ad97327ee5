#pragma once

#include <cstddef>

#include "common/puzzles/puzzle.hpp"

// Puzzles from positions that users bring. Each function takes a draft with a game that has puzzles, a rule,
// a position in which play goes on, and legal moves as its line. They search about as long as the judge may.
namespace qiguan::puzzles {

inline constexpr std::size_t kMaxLinePlies = 61;

// The goal is the first of these that applies: a mate that can be proved, the draft's line, a mate by forcing
// moves as a line, a win of material that the engine would play, the engine's move.
Puzzle compose(Puzzle draft);

// For a position in which `played` was a mistake, and the line begins with a better move. The goal is a mate
// if that move missed one that can be proved, and else the best move.
Puzzle compose_retry(Puzzle draft);

}  // namespace qiguan::puzzles
