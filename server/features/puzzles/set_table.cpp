#include "server/features/puzzles/set_table.hpp"

#include <utility>

#include "server/features/puzzles/attempt_table.hpp"

namespace qiguan::puzzles {
namespace {

const std::string kSelectPuzzles = "SELECT number, title, puzzle FROM made_puzzles WHERE collection = ?";
const std::string kSelectSets = "SELECT id, owner_id, name, size, last_number FROM puzzle_sets WHERE ";

MadePuzzle read_puzzle(const std::string& collection, store::Row& row) {
  return {PuzzleId{collection, row.number()}, row.text(), parse_puzzle(row.text())};
}

PuzzleSet read_set(store::Row& row) {
  return {row.text(), row.text(), row.text(), row.number(), row.number()};
}

std::vector<Homework> homework_by(store::Sql& sql, const std::string& column, const std::string& value) {
  std::vector<Homework> found;
  for (store::Row& row :
       sql.run("SELECT h.set_id, s.name, s.size, h.club_id, c.name, h.given_at, h.due_at FROM homework h "
               "JOIN puzzle_sets s ON s.id = h.set_id JOIN clubs c ON c.id = h.club_id WHERE h." +
                   column + " = ?",
               {value})) {
    found.push_back({row.text(), row.text(), row.number(), row.text(), row.text(), row.number()});
    if (const Ms due_at = row.number(); due_at != 0) found.back().due_at = due_at;
  }
  return found;
}

void erase_collection(store::Sql& sql, const std::string& collection) {
  erase_attempts_in(sql, collection);
  sql.run("DELETE FROM made_puzzles WHERE collection = ?", {collection});
}

}  // namespace

std::vector<MadePuzzle> puzzles_in(store::Sql& sql, const std::string& collection) {
  std::vector<MadePuzzle> found;
  for (store::Row& row : sql.run(kSelectPuzzles + " ORDER BY number", {collection}))
    found.push_back(read_puzzle(collection, row));
  return found;
}

MadePuzzle get_puzzle(store::Sql& sql, const PuzzleId& id) {
  std::vector<store::Row> rows =
      sql.run(kSelectPuzzles + " AND number = ?" + sql.for_update(), {id.collection, id.number});
  if (rows.empty()) throw no_such_puzzle();
  return read_puzzle(id.collection, rows.front());
}

std::vector<std::int64_t> numbers_in(store::Sql& sql, const std::string& collection) {
  std::vector<std::int64_t> numbers;
  for (store::Row& row :
       sql.run("SELECT number FROM made_puzzles WHERE collection = ? ORDER BY number", {collection})) {
    numbers.push_back(row.number());
  }
  return numbers;
}

void add_puzzle(store::Sql& sql, const MadePuzzle& made) {
  sql.run("INSERT INTO made_puzzles (collection, number, title, puzzle) VALUES (?, ?, ?, ?)",
          {made.id.collection, made.id.number, made.title, to_text(made.puzzle)});
}

void erase_puzzle(store::Sql& sql, const PuzzleId& id) {
  erase_attempts_at(sql, id);
  sql.run("DELETE FROM made_puzzles WHERE collection = ? AND number = ?", {id.collection, id.number});
}

PuzzleSet get_set(store::Sql& sql, const std::string& set_id) {
  std::vector<store::Row> rows = sql.run(kSelectSets + "id = ?" + sql.for_update(), {set_id});
  if (rows.empty()) throw no_such_set();
  return read_set(rows.front());
}

PuzzleSet get_own_set(store::Sql& sql, const std::string& set_id, const std::string& user_id) {
  PuzzleSet set = get_set(sql, set_id);
  if (set.owner_id != user_id) throw no_such_set();
  return set;
}

std::vector<PuzzleSet> sets_of(store::Sql& sql, const std::string& user_id) {
  std::vector<PuzzleSet> sets;
  for (store::Row& row : sql.run(kSelectSets + "owner_id = ? ORDER BY id DESC", {user_id}))
    sets.push_back(read_set(row));
  return sets;
}

void save_set(store::Sql& sql, const PuzzleSet& set) {
  sql.run("INSERT INTO puzzle_sets (id, owner_id, name, size, last_number) VALUES (?, ?, ?, ?, ?)" +
              sql.or_update("id", {"name", "size", "last_number"}),
          {set.id, set.owner_id, set.name, set.size, set.last_number});
}

void erase_set(store::Sql& sql, const std::string& set_id) {
  erase_collection(sql, set_id);
  sql.run("DELETE FROM homework WHERE set_id = ?", {set_id});
  sql.run("DELETE FROM puzzle_sets WHERE id = ?", {set_id});
}

void erase_puzzles_of(store::Sql& sql, const std::string& user_id) {
  for (const PuzzleSet& set : sets_of(sql, user_id)) erase_set(sql, set.id);
  erase_collection(sql, user_id);
}

std::vector<Homework> homework_with(store::Sql& sql, const std::string& set_id) {
  return homework_by(sql, "set_id", set_id);
}

std::vector<Homework> homework_of(store::Sql& sql, const std::string& club_id) {
  return homework_by(sql, "club_id", club_id);
}

void give_homework(store::Sql& sql, const Homework& homework) {
  sql.run("INSERT INTO homework (club_id, set_id, given_at, due_at) VALUES (?, ?, ?, ?)" +
              sql.or_update("club_id, set_id", {"due_at"}),
          {homework.club_id, homework.set_id, homework.given_at, homework.due_at.value_or(0)});
}

void withdraw_homework(store::Sql& sql, const std::string& set_id, const std::string& club_id) {
  sql.run("DELETE FROM homework WHERE club_id = ? AND set_id = ?", {club_id, set_id});
}

void erase_homework_of(store::Sql& sql, const std::string& club_id) {
  sql.run("DELETE FROM homework WHERE club_id = ?", {club_id});
}

Refusal no_such_set() {
  return {Code::not_found, "There is no such set of puzzles."};
}

}  // namespace qiguan::puzzles
