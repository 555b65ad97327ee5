#pragma once

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

// The material that a move wins or loses if both sides go on capturing on its point, cheapest piece first,
// for as long as it pays. Pins are ignored. The position is left as it was.
int exchange_gain(Position& position, Move move);
// Whether that is at least `least`, which is often clear sooner.
bool exchange_gains(const Position& position, Move move, int least);

}  // namespace qiguan::xiangqi
