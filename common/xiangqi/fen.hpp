#pragma once

#include <string>
#include <string_view>

#include "common/xiangqi/position.hpp"
#include "common/xiangqi/setup.hpp"

namespace qiguan::xiangqi {

inline constexpr std::string_view kStandardFen =
    "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1";

// Takes the board, then optionally the side (`w` or `r`, `b`; Red if absent), the two dashes and the
// counters. Throws game::BadPosition for a text that is malformed or a position that is impossible.
Position parse_fen(std::string_view text);
// Only the first half of that: the result may be impossible.
Setup parse_setup(std::string_view text);

// All six fields.
std::string to_fen(const Position& position);

}  // namespace qiguan::xiangqi
