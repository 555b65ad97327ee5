#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "server/features/puzzles/puzzle_id.hpp"
#include "server/features/ratings/glicko.hpp"
#include "server/store/sql.hpp"

// What users have made of puzzles, and their puzzle ratings.

namespace qiguan::puzzles {

inline constexpr int kLastHintStep = 3;

// All of a user's tries at one puzzle, until it is solved.
struct Attempt {
  std::int64_t served = 0;  // its place among those that practice has served the user; 0 if it never did
  std::int64_t mistakes = 0;
  std::int64_t hint_step = 0;  // the furthest
  bool solved = false;
  // The first mistake: both sides' moves up to it between spaces, and its name.
  std::string wrong_moves;
  std::string wrong_notation;

  // Whether what it is worth for the rating is known.
  bool is_decided() const { return solved || mistakes > 0 || hint_step == kLastHintStep; }
  bool operator==(const Attempt&) const = default;
};

using Attempts = std::map<std::int64_t, Attempt>;  // by the puzzle's number

Attempt find_attempt(store::Sql& sql, const std::string& user_id, const PuzzleId& id);
Attempts attempts_in(store::Sql& sql, const std::string& user_id, const std::string& collection);
// By number, the `served` of each puzzle that the user has met.
std::map<std::int64_t, std::int64_t> servings_in(store::Sql& sql, const std::string& user_id,
                                                 const std::string& game);
std::int64_t count_solved(store::Sql& sql, const std::string& user_id, const std::string& collection);
void save_attempt(store::Sql& sql, const std::string& user_id, const PuzzleId& id, const Attempt& attempt);
// Everyone's.
void erase_attempts_at(store::Sql& sql, const PuzzleId& id);
void erase_attempts_in(store::Sql& sql, const std::string& collection);

struct PuzzleRating {
  ratings::Strength strength{.rating = 1000};
  std::int64_t tried = 0;
  std::int64_t solved = 0;
};

PuzzleRating find_rating(store::Sql& sql, const std::string& user_id, const std::string& game);
// Also makes the user's other transactions on puzzles of that game wait.
PuzzleRating lock_rating(store::Sql& sql, const std::string& user_id, const std::string& game);
void save_rating(store::Sql& sql, const std::string& user_id, const std::string& game,
                 const PuzzleRating& rating);

// The account keeps what it has, unless only the guest solved the puzzle.
void merge_progress(store::Sql& sql, const std::string& guest_id, const std::string& account_id);
void erase_progress(store::Sql& sql, const std::string& user_id);

}  // namespace qiguan::puzzles
