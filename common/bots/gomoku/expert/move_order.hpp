#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "common/bots/gomoku/expert/policy.hpp"
#include "common/bots/gomoku/expert/tuning.hpp"
#include "common/bots/search/score.hpp"

namespace qiguan::gomoku::expert {

// Which moves have done well so far in a search.
class History {
 public:
  static constexpr int kFull = 4096;

  // Out of kFull either way.
  int merit(const Grid& grid, bool threatened, Spot spot) const {
    return merits_[grid.turn()][threatened][spot];
  }
  Spot killer(int ply) const { return killers_[ply]; }
  Spot counter(const Grid& grid) const {
    return counters_[grid.turn()][grid.last_move(opponent(grid.turn()))];
  }

  void adjust(const Grid& grid, bool threatened, Spot spot, int change) {
    int& value = merits_[grid.turn()][threatened][spot];
    value += change - value * std::abs(change) / kFull;
  }

  void note_best(const Grid& grid, bool threatened, int ply, Spot spot) {
    if (!threatened) killers_[ply] = spot;
    counters_[grid.turn()][grid.last_move(opponent(grid.turn()))] = spot;
  }

 private:
  std::array<std::array<std::array<int, kSpotCount>, 2>, 2> merits_{};
  std::array<std::array<Spot, kSpotCount>, 2> counters_{};
  std::array<Spot, bots::kMaxPly> killers_{};
};

// Hands out the table's move, then the policy's candidates from the best down. Fouls are among them.
class MoveOrder {
 public:
  MoveOrder(const Grid& grid, const History& history, int ply, bool threatened, Spot table_move)
      : grid_(grid), history_(history), ply_(ply), threatened_(threatened), table_move_(table_move) {}

  // kNoSpot when none is left.
  Spot next() {
    if (!std::exchange(started_, true) && table_move_ != kNoSpot) return table_move_;
    if (size_ < 0) rate_candidates();
    if (size_ == 0) return kNoSpot;
    int best = 0;
    int highest = rated_[0];
    for (int index = 1; index < size_; ++index) {
      best = rated_[index] > highest ? index : best;
      highest = std::max(highest, rated_[index]);
    }
    rated_[best] = rated_[--size_];
    top_ = std::max(top_, highest >> 8);
    gap_ = top_ - (highest >> 8);
    return highest & 255;
  }

  // How far the last move was rated below the best.
  int gap() const { return gap_; }

  // Once the candidates are used up, adds every other point.
  void add_the_rest() {
    (grid_.empty() - Policy(grid_, threatened_).candidates()).for_each([&](Spot spot) {
      rated_[size_++] = kLowest * kSpotCount + spot;
    });
  }

 private:
  static constexpr int kLowest = -1000;

  void rate_candidates() {
    const Policy policy(grid_, threatened_);
    const Spot killer = threatened_ ? kNoSpot : history_.killer(ply_);
    const Spot counter = history_.counter(grid_);
    Spots candidates = policy.candidates();
    if (candidates.contains(table_move_)) {
      candidates.flip(table_move_);
      top_ = policy.rating(table_move_);
    }
    int size = 0;
    candidates.for_each([&](Spot spot) {
      const int rating = policy.rating(spot) + (spot == killer) * kKillerBonus +
                         (spot == counter) * kCounterBonus +
                         history_.merit(grid_, threatened_, spot) * kHistoryBonus / History::kFull;
      rated_[size++] = rating * kSpotCount + spot;
    });
    size_ = size;
  }

  const Grid& grid_;
  const History& history_;
  int ply_;
  bool threatened_;
  Spot table_move_;
  bool started_ = false;
  int size_ = -1;
  int top_ = kLowest;
  int gap_ = 0;
  std::array<int, kPointCount> rated_;
};

}  // namespace qiguan::gomoku::expert
