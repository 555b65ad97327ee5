#include "common/gomoku/kind.hpp"

#include <algorithm>
#include <cassert>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "common/gomoku/board.hpp"
#include "common/gomoku/fen.hpp"
#include "common/gomoku/lines.hpp"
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

class GomokuGame final : public game::Game {
 public:
  GomokuGame(Rule rule, const Position& start)
      : rule_(rule), position_(start), winning_row_(winning_row_anywhere(start.board, rule)) {
    outcome_ = find_outcome();
  }

  std::unique_ptr<Game> clone() const override { return std::make_unique<GomokuGame>(*this); }

  std::string fen() const override { return to_fen(position_); }
  int turn() const override { return position_.turn; }
  bool in_check() const override { return false; }
  game::Outcome outcome() const override { return outcome_; }

  std::vector<std::string> legal() const override {
    std::vector<std::string> points;
    if (outcome_.over()) return points;
    points.reserve(kPointCount - position_.board.stone_count());
    for (int index = 0; index < kPointCount; ++index) {
      if (is_open(nth_point(index))) points.push_back(point_name(nth_point(index)));
    }
    return points;
  }

  std::vector<std::string> forbidden() const override {
    std::vector<std::string> points;
    if (outcome_.over() || !fouls_apply()) return points;
    for (int index = 0; index < kPointCount; ++index) {
      const Point point = nth_point(index);
      if (!position_.board.at(point) && !is_open(point)) points.push_back(point_name(point));
    }
    return points;
  }

  std::vector<game::Warning> warnings() const override { return {}; }

  std::vector<std::string> winning_line() const override {
    std::vector<std::string> points(winning_row_.size());
    std::ranges::transform(winning_row_, points.begin(), point_name);
    return points;
  }

  std::optional<game::Objection> objection(std::string_view text) const override {
    if (outcome_.over()) return game::Objection{"game_over", "The game is over."};
    const std::optional<Point> point = parse_point(text);
    if (!point) return game::Objection{"malformed", "A move is a point from a1 to o15, such as h8."};
    if (position_.board.at(*point)) {
      return game::Objection{
          "occupied", "There is already a stone on " + std::string(text) + ".", {std::string(text)}};
    }
    return fouls_apply() ? foul_objection(foul_at(position_.board, *point), text) : std::nullopt;
  }

  game::MoveNames names(std::string_view text) const override {
    return {std::string(text), std::string(text)};
  }

  void play(std::string_view text) override {
    const Point point = parse_point(text).value();
    moves_.push_back(point);
    position_.board.place(point, position_.turn);
    position_.turn = opponent(position_.turn);
    winning_row_ = winning_row(position_.board, point, rule_);
    outcome_ = find_outcome();
  }

  void take_back() override {
    assert(!moves_.empty());
    position_.board.remove(moves_.back());
    moves_.pop_back();
    position_.turn = opponent(position_.turn);
    winning_row_.clear();
    outcome_ = {};
  }

 private:
  bool fouls_apply() const { return rule_ == Rule::renju && position_.turn == kBlack; }

  bool is_open(Point point) const {
    return !position_.board.at(point) && (!fouls_apply() || foul_at(position_.board, point) == Foul::none);
  }

  game::Outcome find_outcome() const {
    if (!winning_row_.empty()) {
      const Colour winner = position_.board.at(winning_row_.front()).value();
      return game::loss_for(opponent(winner), game::Reason::five_in_a_row);
    }
    // There is no passing, so a board on which only fouls are left for Black is as good as full.
    for (int index = 0; index < kPointCount; ++index) {
      if (is_open(nth_point(index))) return {};
    }
    return {game::Result::draw, game::Reason::board_full};
  }

  Rule rule_;
  Position position_;
  std::vector<Point> moves_;
  std::vector<Point> winning_row_;
  game::Outcome outcome_;
};

}  // namespace

game::Kind game_kind() {
  return {.name = "gomoku",
          .rules = {"freestyle", "standard", "renju"},
          .standard_fen = kStandardFen,
          .is_move = [](std::string_view text) { return parse_point(text).has_value(); },
          .start = [](std::string_view rule, std::string_view fen) -> std::unique_ptr<game::Game> {
            return std::make_unique<GomokuGame>(rule_named(rule), parse_fen(fen));
          }};
}

}  // namespace qiguan::gomoku
