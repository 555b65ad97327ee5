#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/bots/bots.hpp"

namespace qiguan::bench {

// An engine in a match, whatever protocol it speaks.
class Contestant {
 public:
  struct Choice {
    std::string move;
    // For the mover, if the engine tells it.
    std::optional<int> score;
    long long nodes = 0;
    int depth = 0;
  };

  virtual ~Contestant() = default;

  virtual void start_game(const std::string& rule) = 0;
  // Needs a game from the standard start.
  virtual Choice choose(const bots::Situation& situation) = 0;
  virtual double cpu_seconds() const = 0;
};

// Speaks UCI for xiangqi, and Gomocup's protocol for gomoku. A limit is such as "movetime 100" or "nodes
// 500".
std::unique_ptr<Contestant> start_contestant(const std::string& game, const std::string& command,
                                             const std::string& limit);

}  // namespace qiguan::bench
