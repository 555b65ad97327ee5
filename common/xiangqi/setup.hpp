#pragma once

#include "common/xiangqi/piece.hpp"
#include "common/xiangqi/square.hpp"

namespace qiguan::xiangqi {

// A position as someone states it, possible or not.
struct Setup {
  BySquare<Piece> board{};
  Side turn = kRed;
  int quiet_plies = 0;  // since the last capture
  int move_number = 1;
};

// Throws game::BadPosition if the pieces are too many, or one stands where it could never go.
void check_placement(const Setup& setup);

}  // namespace qiguan::xiangqi
