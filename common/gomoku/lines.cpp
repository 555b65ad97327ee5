#include "common/gomoku/lines.hpp"

namespace qiguan::gomoku {

std::vector<Point> winning_row(const Board& board, Point point, Rule rule) {
  const Colour colour = board.at(point).value();
  const bool overline_wins = rule == Rule::freestyle || (rule == Rule::renju && colour == kWhite);
  const auto is_own = [&](Point other) { return on_board(other) && board.at(other) == colour; };
  std::vector<Point> row;
  for (const Direction direction : kDirections) {
    const int length = row_length(board.window(point, direction, colour));
    if (length < kFive || (length > kFive && !overline_wins)) continue;
    int steps = 0;
    while (is_own(along(point, direction, steps - 1))) --steps;
    while (is_own(along(point, direction, steps))) row.push_back(along(point, direction, steps++));
    break;
  }
  return row;
}

}  // namespace qiguan::gomoku
