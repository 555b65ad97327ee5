#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <vector>

#include "common/bots/xiangqi/knowledge.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::bench {

// A game with Red's score before each move, and after the last.
struct ScoredGame {
  std::string start;
  std::vector<std::string> moves;
  std::vector<int> scores;
};

// One line of text a game.
std::ostream& operator<<(std::ostream& out, const ScoredGame& game);
std::istream& operator>>(std::istream& in, ScoredGame& game);

// Plays at `nodes` a move, until the game is decided or dead.
ScoredGame play_itself(const std::shared_ptr<xiangqi::Knowledge>& knowledge, std::uint64_t nodes,
                       std::uint64_t seed);

struct Lesson {
  xiangqi::Position position;
  double red_expectation;
};

// The game's quiet positions, with what became of them.
std::vector<Lesson> lessons_of(const ScoredGame& game);

}  // namespace qiguan::bench
