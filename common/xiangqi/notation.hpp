#pragma once

#include <string>

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

// Both need a legal move, and the position before it. read_move reads either back.

// 炮二平五, 马8进7, 前车平五, 二卒平4.
std::string to_chinese(const Position& position, Move move);
// C2.5, H8+7, R+.5. Three or more tandem pawns are lettered in the order of their Chinese names: Pb.4.
std::string to_wxf(const Position& position, Move move);

}  // namespace qiguan::xiangqi
