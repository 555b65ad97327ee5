#pragma once

#include <span>
#include <string>

#include "common/bots/bots.hpp"
#include "common/puzzles/puzzle.hpp"

// The built-in engine's part in puzzles, where nothing can be proved. The same question gets the same answer.
namespace qiguan::puzzles {

// In the puzzle's position.
std::string engines_move(const Puzzle& puzzle);
// Whether a first move is about as good as that of the puzzle's line.
bool is_as_good(const Puzzle& puzzle, const std::string& move);
// A quick look at the position after the moves.
bots::Analysis analyse_reply(const Puzzle& puzzle, std::span<const std::string> moves);

}  // namespace qiguan::puzzles
