#pragma once

#include <string>
#include <string_view>

#include "common/gomoku/board.hpp"

namespace qiguan::gomoku {

// Rows 15 down to 1, with `x` for Black, `o` for White and counts of empty points; then the side to move.
inline constexpr std::string_view kStandardFen = "15/15/15/15/15/15/15/15/15/15/15/15/15/15/15 x";

// Takes any number of stones, in either letter case. Throws game::BadPosition.
Position parse_fen(std::string_view text);
std::string to_fen(const Position& position);

}  // namespace qiguan::gomoku
