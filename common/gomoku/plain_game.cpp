#include "common/gomoku/plain_game.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "common/gomoku/fen.hpp"
#include "common/gomoku/move.hpp"
#include "common/gomoku/renju.hpp"

namespace qiguan::gomoku {
namespace {

// A start position may be the last of a game that was won.
std::vector<Point> winning_row_anywhere(const Board& board, Rule rule) {
  std::vector<Point> found;
  for (int index = 0; index < kPointCount; ++index) {
    if (!board.at(nth_point(index))) continue;
    std::vector<Point> row = winning_row(board, nth_point(index), rule);
    if (row.empty()) continue;
    if (found.empty()) {
      found = std::move(row);
    } else if (board.at(row.front()) != board.at(found.front())) {
      throw game::BadPosition("two_winners", "Both Black and White already have five in a row.");
    }
  }
  return found;
}

std::optional<game::Objection> foul_objection(Foul foul, std::string_view point) {
  const auto objection = [point](const char* detail, const char* shape) {
    return game::Objection{
        detail,
        "In renju Black may not play " + std::string(point) + ", which makes " + shape + ".",
        {std::string(point)}};
  };
  switch (foul) {
    case Foul::none:
      break;
    case Foul::double_three:
      return objection("double_three", "two open threes");
    case Foul::double_four:
      return objection("double_four", "two fours");
    case Foul::overline:
      return objection("overline", "six or more in a row");
  }
  return std::nullopt;
}

}  // namespace

PlainGame::PlainGame(Rule rule, const Position& start, bool may_pass)
    : rule_(rule),
      may_pass_(may_pass),
      position_(start),
      winning_row_(winning_row_anywhere(start.board, rule)) {
  outcome_ = find_outcome();
}

std::string PlainGame::fen() const {
  return to_fen(position_);
}

std::vector<std::string> PlainGame::legal() const {
  std::vector<std::string> moves;
  if (outcome_.over()) return moves;
  moves.reserve(kPointCount - position_.board.stone_count() + 1);
  for (int index = 0; index < kPointCount; ++index) {
    if (is_open(nth_point(index))) moves.push_back(point_name(nth_point(index)));
  }
  if (may_pass_) moves.emplace_back(kPass);
  return moves;
}

std::vector<std::string> PlainGame::forbidden() const {
  std::vector<std::string> points;
  if (outcome_.over() || !fouls_apply()) return points;
  for (int index = 0; index < kPointCount; ++index) {
    const Point point = nth_point(index);
    if (!position_.board.at(point) && !is_open(point)) points.push_back(point_name(point));
  }
  return points;
}

std::vector<std::string> PlainGame::winning_line() const {
  std::vector<std::string> points(winning_row_.size());
  std::ranges::transform(winning_row_, points.begin(), point_name);
  return points;
}

std::optional<game::Objection> PlainGame::objection(std::string_view text) const {
  if (outcome_.over()) return game::Objection{"game_over", "The game is over."};
  if (may_pass_ && text == kPass) return std::nullopt;
  const std::optional<Point> point = parse_point(text);
  if (!point) return game::Objection{"malformed", "A move is a point from a1 to o15, such as h8."};
  if (position_.board.at(*point)) {
    return game::Objection{
        "occupied", "There is already a stone on " + std::string(text) + ".", {std::string(text)}};
  }
  return fouls_apply() ? foul_objection(foul_at(position_.board, *point), text) : std::nullopt;
}

game::MoveNames PlainGame::names(std::string_view text) const {
  return {std::string(text), std::string(text)};
}

void PlainGame::play(std::string_view text) {
  if (text == kPass) {
    moves_.emplace_back();
  } else {
    const Point point = parse_point(text).value();
    moves_.emplace_back(point);
    position_.board.place(point, position_.turn);
    winning_row_ = winning_row(position_.board, point, rule_);
  }
  position_.turn = opponent(position_.turn);
  outcome_ = find_outcome();
}

void PlainGame::take_back() {
  assert(!moves_.empty());
  if (const std::optional<Point> point = moves_.back()) position_.board.remove(*point);
  moves_.pop_back();
  position_.turn = opponent(position_.turn);
  winning_row_.clear();
  outcome_ = {};
}

bool PlainGame::is_open(Point point) const {
  return !position_.board.at(point) && (!fouls_apply() || foul_at(position_.board, point) == Foul::none);
}

game::Outcome PlainGame::find_outcome() const {
  if (!winning_row_.empty()) {
    const Colour winner = position_.board.at(winning_row_.front()).value();
    return game::loss_for(opponent(winner), game::Reason::five_in_a_row);
  }
  if (moves_.size() >= 2 && !moves_.back() && !moves_[moves_.size() - 2])
    return {game::Result::draw, game::Reason::both_passed};
  if (may_pass_ && position_.board.stone_count() < kPointCount) return {};
  // Without passing, a board on which only fouls are left for Black is as good as full.
  for (int index = 0; index < kPointCount; ++index) {
    if (is_open(nth_point(index))) return {};
  }
  return {game::Result::draw, game::Reason::board_full};
}

}  // namespace qiguan::gomoku
