#include "common/gomoku/symmetry.hpp"

#include <algorithm>
#include <vector>

namespace qiguan::gomoku {
namespace {

constexpr int kTurnsAndFlips = 8;

Point turned(Point point, int way) {
  if ((way & 1) != 0) point.column = -point.column;
  if ((way & 2) != 0) point.row = -point.row;
  return (way & 4) != 0 ? Point{point.row, point.column} : point;
}

}  // namespace

bool are_symmetrical(const Board& board, Point one, Point other) {
  std::vector<Point> stones;
  for (int index = 0; index < kPointCount; ++index) {
    if (board.at(nth_point(index))) stones.push_back(nth_point(index));
  }
  for (int way = 0; way < kTurnsAndFlips; ++way) {
    // Turned this way, only one shift takes the one point to the other.
    const auto has_its_image = [&](Point stone) {
      const Point offset = turned({stone.column - one.column, stone.row - one.row}, way);
      const Point image{other.column + offset.column, other.row + offset.row};
      return on_board(image) && board.at(image) == board.at(stone);
    };
    if (std::ranges::all_of(stones, has_its_image)) return true;
  }
  return false;
}

}  // namespace qiguan::gomoku
