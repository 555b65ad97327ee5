#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/game/game.hpp"
#include "common/gomoku/opening_rules.hpp"

namespace qiguan::gomoku {

// How far an opening has come. It is a value that holds no stones, and leaves taken points to the board.
class OpeningState {
 public:
  explicit OpeningState(const OpeningRule& rule) : rule_(&rule), steps_(rule.steps) {}

  bool is_over() const { return steps_.empty(); }
  // Whether the player who began now has White.
  bool swapped() const { return swapped_; }

  // The rest need an opening that is not over.

  // The colour that the player who must act now holds.
  Colour actor() const { return step().by; }
  game::Prompt prompt(const Board& board) const;
  std::optional<game::Objection> objection(const Move& move, const Board& board) const;
  // Needs a move that has no objection.
  OpeningState after(const Move& move) const;

 private:
  const Step& step() const { return steps_.front(); }
  bool forks(const Move& move) const { return step().may_fork && !just_swapped_ && move == rule_->fork; }
  bool is_asked_for(const Move& move) const;
  bool ends_step(const Move& move) const;

  const OpeningRule* rule_;
  std::span<const Step> steps_;  // this one and those to come
  bool swapped_ = false;
  bool just_swapped_ = false;  // within this step
  int declared_ = 0;
  std::vector<Point> offered_;
};

}  // namespace qiguan::gomoku
