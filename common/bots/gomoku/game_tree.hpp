#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/bots/bots.hpp"
#include "common/bots/search/tree.hpp"
#include "common/game/game.hpp"
#include "common/gomoku/board.hpp"

namespace qiguan::gomoku {

// The part of a tree that the rules settle, whichever search it has.
class GameTree : public bots::Tree {
 public:
  int final_score() override;
  bool in_opening() const override { return position_.board.stone_count() < 4; }
  std::vector<std::string> spell(std::span<const bots::MoveCode> line) override;

 protected:
  // Needs a situation with its rule and start filled in. Throws std::invalid_argument.
  explicit GameTree(const bots::Situation& situation);

  const Position& position() const { return position_; }
  std::vector<Point> legal_points() const;
  // Those within two steps of a stone, if there are any such.
  std::vector<Point> points_near_play() const;

 private:
  virtual Point point_coded(bots::MoveCode move) const = 0;

  std::unique_ptr<game::Game> game_;
  Position position_;
};

}  // namespace qiguan::gomoku
