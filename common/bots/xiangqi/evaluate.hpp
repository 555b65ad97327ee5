#pragma once

#include "common/bots/xiangqi/terms.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

const Weights& tuned_weights();

// The worth of a position to the side to move, without looking at any move.
int evaluate(const Position& position, const Weights& weights);

}  // namespace qiguan::xiangqi
