#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/bots/search/score.hpp"
#include "common/xiangqi/position.hpp"
#include "common/xiangqi/ruling.hpp"

namespace qiguan::xiangqi {

constexpr bots::MoveCode code_of(Move move) {
  return static_cast<bots::MoveCode>(move.from << 8 | move.to);
}
constexpr Move move_of(bots::MoveCode code) {
  return {static_cast<Square>(code >> 8), static_cast<Square>(code & 0xFF)};
}

// The game so far and the line being searched, which may hold passes.
class Path {
 public:
  Path(const Position& start, std::span<const Move> moves, Rule rule);

  Position& position() { return position_; }
  const Position& position() const { return position_; }
  // How far the search is from its root.
  int ply() const { return static_cast<int>(steps_.size()) - root_; }

  void play(Move move) {
    const std::uint64_t key = position_.key();
    const int earlier_reach = reach();
    const Undo undo = position_.play(move);
    steps_.push_back({key, undo, undo.captured ? 0 : earlier_reach + 1});
  }
  void take_back() {
    position_.take_back(steps_.back().undo);
    steps_.pop_back();
  }
  void pass() {
    steps_.push_back({position_.key(), Undo{}, 0});
    position_.pass();
  }
  void take_back_pass() {
    position_.pass();
    steps_.pop_back();
  }

  // Nothing for a pass, or before the game's first move.
  std::optional<Move> move_ago(std::size_t plies) const {
    if (plies > steps_.size()) return std::nullopt;
    const Move move = steps_[steps_.size() - plies].undo.move;
    return move.from == move.to ? std::nullopt : std::optional(move);
  }

  int plies_to_quiet_limit() const { return quiet_limit_ - position_.quiet_plies(); }
  // The score for the side to move if repetition settles the line here.
  std::optional<int> repetition_score() const;

 private:
  struct Step {
    std::uint64_t key_before;
    Undo undo;
    int reach;  // plies since a capture, a pass or the start, this one included
  };

  int reach() const { return steps_.empty() ? 0 : steps_.back().reach; }
  std::optional<Side> offender_in_last(int plies) const;

  Position position_;
  Rule rule_;
  std::vector<Step> steps_;
  int root_ = 0;
  int quiet_limit_ = kQuietPlyLimit;
};

}  // namespace qiguan::xiangqi
