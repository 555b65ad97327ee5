#pragma once

#include <cstdint>

#include "common/gomoku/board.hpp"

namespace qiguan::gomoku {

enum class Foul : std::uint8_t { none, double_three, double_four, overline };

// Whether a three is real depends on further stones, and so on without end in a position built for the
// purpose. A double three that this many trial stones cannot settle is given the benefit of the doubt.
inline constexpr int kTrialStoneLimit = 1000;

// The foul that a black stone on an empty point would be under renju.
Foul foul_at(const Board& board, Point point, int trial_stone_limit = kTrialStoneLimit);

}  // namespace qiguan::gomoku
