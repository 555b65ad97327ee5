#pragma once

#include "common/gomoku/board.hpp"

namespace qiguan::gomoku {

// Whether a rotation or reflection that leaves the stones as they are takes one point to the other. It turns
// about the stones' own centre, so the edges of the board play no part.
bool are_symmetrical(const Board& board, Point one, Point other);

}  // namespace qiguan::gomoku
