#pragma once

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

// Where a piece stands that checks the side's general, or kNowhere. A facing general counts as one.
Square checker(const Position& position, Side side);
// The same for the side that owns the moving piece, as if the move had been played.
Square checker_after(const Position& position, Move move);

inline bool in_check(const Position& position) {
  return checker(position, position.turn()) != kNowhere;
}

// The pieces of the side to move whose moves might leave it in check. Every move of any other piece is safe.
PieceSet pieces_needing_care(const Position& position);

}  // namespace qiguan::xiangqi
