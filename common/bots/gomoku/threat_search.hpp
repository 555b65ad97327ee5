#pragma once

#include <cstdint>
#include <optional>

#include "common/bots/gomoku/field.hpp"
#include "common/bots/search/best_lines.hpp"
#include "common/bots/search/meter.hpp"

namespace qiguan::gomoku {

// Looks for a win in which every move is a threat that must be answered. A win that it finds is certain; one
// that it misses may still be there.
class ThreatSearch {
 public:
  struct Limits {
    int effort;  // along one line: 1 for each four, and kThreeEffort for each three
    bool with_threes;
    std::int64_t nodes;
  };
  static constexpr int kThreeEffort = 3;

  ThreatSearch(Field& field, bots::BestLines& lines, bots::Meter& meter, Limits limits)
      : field_(field), lines_(lines), meter_(meter), limits_(limits) {}

  // The ply at which the side to move has five, with the way there in `lines`.
  std::optional<int> win_from(int ply) { return attack(ply, {limits_.effort, kNoCell, kNoCell}); }

 private:
  struct Attack {
    int effort;
    Cell last;
    Cell before_last;

    bool is_continued_by(Cell cell) const;
  };

  std::optional<int> attack(int ply, Attack so_far);
  std::optional<int> attack_with(Cell cell, int ply, Attack so_far);
  std::optional<int> defend(int ply, Attack so_far);

  Field& field_;
  bots::BestLines& lines_;
  bots::Meter& meter_;
  Limits limits_;
};

}  // namespace qiguan::gomoku
