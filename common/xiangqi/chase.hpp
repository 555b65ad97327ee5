#pragma once

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

// What a move does to the opponent, as far as the repetition rules care.
struct Aggression {
  bool checks = false;
  // The pieces that were not threatened before the move and are now. None if the move checks.
  PieceSet chased = 0;
  // Those of them that face a new attack, rather than having lost a defence against an old one.
  PieceSet chased_directly = 0;
};

// Plays a legal move.
Aggression play_and_classify(Position& position, Move move);

}  // namespace qiguan::xiangqi
