#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/game.hpp"
#include "common/gomoku/board.hpp"
#include "common/gomoku/lines.hpp"

namespace qiguan::gomoku {

// A game without an opening rule, in which seat 0 has Black.
class PlainGame final : public game::Game {
 public:
  // Throws game::BadPosition.
  PlainGame(Rule rule, const Position& start, bool may_pass = false);

  const Position& position() const { return position_; }

  std::unique_ptr<Game> clone() const override { return std::make_unique<PlainGame>(*this); }
  std::string fen() const override;
  int turn() const override { return position_.turn; }
  bool in_check() const override { return false; }
  game::Outcome outcome() const override { return outcome_; }
  std::vector<std::string> legal() const override;
  std::vector<std::string> forbidden() const override;
  std::vector<game::Warning> warnings() const override { return {}; }
  std::vector<std::string> winning_line() const override;
  std::optional<game::Objection> objection(std::string_view text) const override;
  game::MoveNames names(std::string_view text) const override;
  void play(std::string_view text) override;
  void take_back() override;

 private:
  bool fouls_apply() const { return rule_ == Rule::renju && position_.turn == kBlack; }
  bool is_open(Point point) const;
  game::Outcome find_outcome() const;

  Rule rule_;
  bool may_pass_;
  Position position_;
  std::vector<std::optional<Point>> moves_;  // nothing for a pass
  std::vector<Point> winning_row_;
  game::Outcome outcome_;
};

}  // namespace qiguan::gomoku
