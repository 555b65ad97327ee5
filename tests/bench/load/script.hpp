#pragma once

#include <string>
#include <vector>

#include "tests/bench/load/message.hpp"

namespace qiguan::load {

// A random legal game of xiangqi that is not over at its end, and what a server must say of it.
class Script {
 public:
  Script(int seed, int plies);

  int plies() const { return static_cast<int>(steps_.size()); }
  const std::string& move(int ply) const { return steps_[ply].move; }
  // The first moves, as the inside of a JSON list.
  std::string moves(int count) const;

  // These throw if the server is wrong, so that one that skips work fails instead of looking fast.
  void check_moved(const Message& event, int ply) const;
  void check_step(const Message& event, int ply) const;
  void check_legal(const Message& event, int ply) const;
  // Gives the number of moves that stand in the room.
  int check_room(const Message& room) const;

 private:
  struct Step {
    std::string move;
    std::string placement;
    std::size_t replies;
  };

  std::vector<Step> steps_;
};

}  // namespace qiguan::load
