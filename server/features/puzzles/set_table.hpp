#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/puzzles/puzzle.hpp"
#include "server/base/time.hpp"
#include "server/features/puzzles/puzzle_id.hpp"
#include "server/store/sql.hpp"

// The puzzles that users make, the sets that hold them, and the clubs that have those as homework. What
// changes anything needs a transaction.

namespace qiguan::puzzles {

struct MadePuzzle {
  PuzzleId id;
  std::string title;
  Puzzle puzzle;
};

// By number.
std::vector<MadePuzzle> puzzles_in(store::Sql& sql, const std::string& collection);
// Throws Refusal.
MadePuzzle get_puzzle(store::Sql& sql, const PuzzleId& id);
std::vector<std::int64_t> numbers_in(store::Sql& sql, const std::string& collection);
void add_puzzle(store::Sql& sql, const MadePuzzle& made);
// With everyone's attempts.
void erase_puzzle(store::Sql& sql, const PuzzleId& id);

struct PuzzleSet {
  std::string id;
  std::string owner_id;
  std::string name;
  std::int64_t size = 0;
  std::int64_t last_number = 0;  // so that none is given twice
};

// These two throw Refusal. To others, a user's set does not exist.
PuzzleSet get_set(store::Sql& sql, const std::string& set_id);
PuzzleSet get_own_set(store::Sql& sql, const std::string& set_id, const std::string& user_id);
// The newest first.
std::vector<PuzzleSet> sets_of(store::Sql& sql, const std::string& user_id);
void save_set(store::Sql& sql, const PuzzleSet& set);
// With its puzzles, and everyone's attempts.
void erase_set(store::Sql& sql, const std::string& set_id);
// Their sets, and the mistakes that they retried.
void erase_puzzles_of(store::Sql& sql, const std::string& user_id);

struct Homework {
  std::string set_id;
  std::string set_name;
  std::int64_t size = 0;
  std::string club_id;
  std::string club_name;
  Ms given_at = 0;
  std::optional<Ms> due_at;
};

std::vector<Homework> homework_with(store::Sql& sql, const std::string& set_id);
std::vector<Homework> homework_of(store::Sql& sql, const std::string& club_id);
// Giving it again changes only when it is due.
void give_homework(store::Sql& sql, const Homework& homework);
void withdraw_homework(store::Sql& sql, const std::string& set_id, const std::string& club_id);
void erase_homework_of(store::Sql& sql, const std::string& club_id);

Refusal no_such_set();

}  // namespace qiguan::puzzles
