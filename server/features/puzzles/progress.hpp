#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "common/puzzles/puzzle.hpp"
#include "server/features/puzzles/attempt_table.hpp"

// Serving puzzles for practice, and recording what came of any puzzle. Both need a transaction.

namespace qiguan::puzzles {

struct PracticeFilter {
  std::string game;
  std::optional<Goal> goal;
  std::optional<std::int64_t> length;
  std::optional<std::string> theme;
};

// One of the new puzzles nearest to the user's rating. Once there is none, the one that was served longest
// ago. Throws Refusal if no puzzle passes the filter.
PuzzleId serve_next(store::Sql& sql, const std::string& user_id, const PracticeFilter& filter);

struct RatingChange {
  std::int64_t rating = 0;
  std::int64_t change = 0;
};

struct Recorded {
  Attempt attempt;
  std::optional<RatingChange> rating;
};

// Leaves a solved puzzle as it is. A puzzle that practice served is rated once, when its attempt is decided.
Recorded record(store::Sql& sql, const std::string& user_id, const PuzzleId& id, const Puzzle& puzzle,
                const std::function<void(Attempt&)>& change);

std::int64_t points_of(const PuzzleRating& rating);

}  // namespace qiguan::puzzles
