#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/game/game.hpp"
#include "common/xiangqi/history.hpp"
#include "common/xiangqi/ruling.hpp"

namespace qiguan::xiangqi {

// A game of xiangqi, and the base of its variants.
class XiangqiGame : public game::Game {
 public:
  XiangqiGame(Rule rule, const Position& start, int quiet_ply_limit = kQuietPlyLimit);

  std::unique_ptr<Game> clone() const override { return std::make_unique<XiangqiGame>(*this); }

  std::string fen() const override;
  int turn() const override { return position().turn(); }
  bool in_check() const override;
  game::Outcome outcome() const override { return ruling_.outcome; }

  std::vector<std::string> legal() const override;
  std::vector<std::string> forbidden() const override { return {}; }
  std::vector<game::Warning> warnings() const override;
  std::vector<std::string> winning_line() const override { return {}; }

  std::optional<game::Objection> objection(std::string_view text) const override;
  game::MoveNames names(std::string_view text) const override;
  void play(std::string_view text) override;
  void take_back() override;

 protected:
  const Position& position() const { return history_.position(); }
  // As History::play.
  void advance(Move move, std::optional<PieceKind> becomes);

 private:
  struct Step {
    std::optional<Move> move;
    std::optional<PieceKind> becomes;
    bool forward = false;

    bool operator==(const Step&) const = default;
  };

  Rule rule_;
  int quiet_ply_limit_;
  History history_;
  Ruling ruling_;
  // A room tries a move, takes it back and plays it once it is stored, so the ruling one step away is kept.
  Step last_step_;
  Ruling last_ruling_;
};

}  // namespace qiguan::xiangqi
