#pragma once

#include <string>
#include <string_view>

#include "common/jieqi/position.hpp"

namespace qiguan::jieqi {

inline constexpr std::string_view kStandardFen =
    "xxxxkxxxx/9/1x5x1/x1x1x1x1x/9/9/X1X1X1X1X/1X5X1/9/XXXXKXXXX w R2A2C2P5N2B2r2a2c2p5n2b2 0 1";

// As xiangqi's, with `X` and `x` for covered pieces, and the unseen pieces in place of the dashes. Without
// those, a side that has covered pieces may have any that the board does not show. Throws game::BadPosition.
Position parse_fen(std::string_view text);

// It holds no secret: a piece that was captured while covered stays among the unseen.
std::string to_fen(const Board& board, const Unseen& unseen);

}  // namespace qiguan::jieqi
