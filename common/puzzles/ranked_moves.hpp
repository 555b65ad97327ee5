#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace qiguan::puzzles {

// A move of either game, in a form that the game chooses.
using MoveCode = std::uint16_t;
inline constexpr MoveCode kNoMove = 0;

// How a game stands for the attacker, by its rules alone.
enum class Standing : std::uint8_t { open, won, failed };

// Moves to be handed out best first. Most searches want only the first, so they are never sorted.
class RankedMoves {
 public:
  // A move of this priority leaves the other side few answers.
  static constexpr int kForcing = 8000;

  void add(MoveCode move, int priority) { ranked_[size_++] = priority << kMoveBits | move; }

  void favour(MoveCode move, int bonus) {
    for (int index = 0; index < size_; ++index) {
      if (static_cast<MoveCode>(ranked_[index]) == move) ranked_[index] += bonus << kMoveBits;
    }
  }

  // kNoMove when none is left.
  MoveCode take_best() {
    if (size_ == 0) return kNoMove;
    int& best = *std::max_element(ranked_.begin(), ranked_.begin() + size_);
    return static_cast<MoveCode>(std::exchange(best, ranked_[--size_]));
  }

 private:
  static constexpr int kMoveBits = 16;

  std::array<int, 225> ranked_;
  int size_ = 0;
};

}  // namespace qiguan::puzzles
