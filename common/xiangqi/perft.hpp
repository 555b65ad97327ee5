#pragma once

#include <cstdint>

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

// How many lines of `depth` legal moves there are. The position is left as it was.
std::uint64_t perft(Position& position, int depth);

}  // namespace qiguan::xiangqi
