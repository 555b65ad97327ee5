#include "common/bots/gomoku/game_tree.hpp"

#include <algorithm>
#include <stdexcept>

#include "common/gomoku/fen.hpp"
#include "common/gomoku/kind.hpp"

namespace qiguan::gomoku {
namespace {

bool is_near_play(const Board& board, Point point) {
  if (board.stone_count() == 0) return point == Point{kSize / 2, kSize / 2};
  for (int rows = -2; rows <= 2; ++rows) {
    for (int columns = -2; columns <= 2; ++columns) {
      const Point other{point.column + columns, point.row + rows};
      if (on_board(other) && board.at(other)) return true;
    }
  }
  return false;
}

}  // namespace

GameTree::GameTree(const bots::Situation& situation)
    : game_(game_kind().start(situation.rule, situation.start)) {
  for (std::size_t index = 0; index < situation.moves.size(); ++index) {
    if (const auto objection = game_->objection(situation.moves[index])) {
      throw std::invalid_argument("Move " + std::to_string(index + 1) + " is illegal. " + objection->message);
    }
    game_->play(situation.moves[index]);
  }
  position_ = parse_fen(game_->fen());
}

int GameTree::final_score() {
  const game::Result result = game_->outcome().result;
  if (result == game::Result::draw) return 0;
  return (result == game::Result::first_wins) == (position_.turn == kBlack) ? bots::kWin : -bots::kWin;
}

std::vector<std::string> GameTree::spell(std::span<const bots::MoveCode> line) {
  std::vector<std::string> names(line.size());
  std::ranges::transform(line, names.begin(),
                         [this](bots::MoveCode move) { return point_name(point_coded(move)); });
  return names;
}

std::vector<Point> GameTree::legal_points() const {
  std::vector<Point> points;
  for (const std::string& name : game_->legal()) points.push_back(parse_point(name).value());
  return points;
}

std::vector<Point> GameTree::points_near_play() const {
  std::vector<Point> points = legal_points();
  const auto is_remote = [this](Point point) { return !is_near_play(position_.board, point); };
  if (!std::ranges::all_of(points, is_remote)) std::erase_if(points, is_remote);
  return points;
}

}  // namespace qiguan::gomoku
