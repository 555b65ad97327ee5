#pragma once

#include <string>

#include "common/gomoku/board.hpp"
#include "tests/common/game/support.hpp"

namespace qiguan::gomoku {

// From blank-separated points.
inline Board board_with(const std::string& black, const std::string& white = "") {
  Board board;
  for (const std::string& name : testing::split(black)) board.place(parse_point(name).value(), kBlack);
  for (const std::string& name : testing::split(white)) board.place(parse_point(name).value(), kWhite);
  return board;
}

inline constexpr int kSymmetryCount = 8;

// The points under one of the board's rotations and reflections.
inline testing::Texts transformed(testing::Texts names, int symmetry) {
  for (std::string& name : names) {
    Point point = parse_point(name).value();
    if ((symmetry & 1) != 0) point.column = kSize - 1 - point.column;
    if ((symmetry & 2) != 0) point.row = kSize - 1 - point.row;
    if ((symmetry & 4) != 0) point = {point.row, point.column};
    name = point_name(point);
  }
  return names;
}

}  // namespace qiguan::gomoku
