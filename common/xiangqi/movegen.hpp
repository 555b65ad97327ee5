#pragma once

#include "common/xiangqi/move.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

// Every legal move of the side to move. Repetition plays no part here.
MoveList legal_moves(const Position& position);
// Those of them that capture.
MoveList legal_captures(const Position& position);

}  // namespace qiguan::xiangqi
