#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/bots/search/meter.hpp"
#include "common/bots/search/score.hpp"

namespace qiguan::bots {

struct ScoredLine {
  int score = 0;
  std::vector<MoveCode> moves;
};

// One game's search below one position, the root. Scores are for the side to move there.
class Tree {
 public:
  virtual ~Tree() = default;

  // The moves worth weighing, likeliest first. None if the game is over.
  virtual std::vector<MoveCode> root_moves() = 0;
  // Needs a game that is over.
  virtual int final_score() = 0;
  virtual bool in_opening() const = 0;

  // What a move seems worth to someone who does not look at the replies.
  virtual int glance(MoveCode move) = 0;
  // A score at or outside (alpha, beta) is only a bound, and its line means nothing.
  virtual ScoredLine search(MoveCode move, int depth, int alpha, int beta, Meter& meter) = 0;
  // By how many plies a first look at a move may fall short of `depth`, after `tried` others.
  virtual int reduction(MoveCode /*move*/, int /*depth*/, int /*tried*/) { return 0; }
  // A win by threats alone, in games where a narrow search finds those long before a full one.
  virtual std::optional<ScoredLine> win_by_threats(int /*depth*/, Meter& /*meter*/) { return std::nullopt; }

  // The moves as text, as far as the rules let them be played.
  virtual std::vector<std::string> spell(std::span<const MoveCode> line) = 0;
};

}  // namespace qiguan::bots
