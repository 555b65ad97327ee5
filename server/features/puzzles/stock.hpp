#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <string_view>
#include <vector>

#include "common/puzzles/puzzle.hpp"

namespace qiguan::puzzles {

// The puzzles of one game that are built into the program. A puzzle's number is its line in the file, from 1.
class Stock {
 public:
  static constexpr std::size_t kStages = 20;
  static constexpr std::size_t kStageSize = 10;
  static constexpr std::size_t kSolvedToPass = 8;
  using Stage = std::array<std::int64_t, kStageSize>;

  // Needs a game that has puzzles. Reads its file when first asked.
  static const Stock& of(std::string_view game);

  std::int64_t size() const { return std::ssize(puzzles_); }
  // Throws Refusal.
  const Puzzle& at(std::int64_t number) const;

  std::int64_t of_the_day(const std::tm& date) const;
  // The graded path: every stage is harder than the one before.
  const std::array<Stage, kStages>& path() const { return path_; }

 private:
  explicit Stock(std::string_view game);

  std::vector<Puzzle> puzzles_;
  std::vector<std::int64_t> daily_;
  std::array<Stage, kStages> path_{};
};

}  // namespace qiguan::puzzles
