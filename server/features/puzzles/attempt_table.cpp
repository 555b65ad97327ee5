#include "server/features/puzzles/attempt_table.hpp"

#include <cmath>
#include <string_view>
#include <vector>

namespace qiguan::puzzles {
namespace {

constexpr double kThousandths = 1000;
const std::string kAttemptColumns = "served, mistakes, hint_step, solved, wrong_moves, wrong_notation";
const std::string kInsertAttempts =
    "INSERT INTO puzzle_attempts (user_id, collection, number, " + kAttemptColumns + ") VALUES ";
const std::string kInsertRating =
    "INSERT INTO puzzle_ratings (user_id, game, rating, deviation, tried, solved) VALUES (?, ?, ?, ?, ?, ?)";

Attempt read_attempt(store::Row& row) {
  Attempt attempt{row.number(), row.number(), row.number(), row.number() != 0};
  attempt.wrong_moves = row.text();
  attempt.wrong_notation = row.text();
  return attempt;
}

void add_row(store::Values& rows, const std::string& user_id, const PuzzleId& id, const Attempt& attempt) {
  rows.insert(rows.end(),
              {user_id, id.collection, id.number, attempt.served, attempt.mistakes, attempt.hint_step,
               std::int64_t{attempt.solved}, attempt.wrong_moves, attempt.wrong_notation});
}

void save_rows(store::Sql& sql, const store::Values& rows) {
  sql.run_for_tuples(
      kInsertAttempts, 9,
      sql.or_update("user_id, collection, number",
                    {"served", "mistakes", "hint_step", "solved", "wrong_moves", "wrong_notation"}),
      rows);
}

void insert_rating(store::Sql& sql, const std::string& user_id, const std::string& game,
                   const PuzzleRating& rating, const std::string& on_conflict) {
  const auto stored = [](double value) {
    return static_cast<std::int64_t>(std::round(value * kThousandths));
  };
  sql.run(kInsertRating + on_conflict, {user_id, game, stored(rating.strength.rating),
                                        stored(rating.strength.deviation), rating.tried, rating.solved});
}

}  // namespace

Attempt find_attempt(store::Sql& sql, const std::string& user_id, const PuzzleId& id) {
  std::vector<store::Row> rows =
      sql.run("SELECT " + kAttemptColumns +
                  " FROM puzzle_attempts WHERE user_id = ? AND collection = ? AND number = ?",
              {user_id, id.collection, id.number});
  return rows.empty() ? Attempt{} : read_attempt(rows.front());
}

Attempts attempts_in(store::Sql& sql, const std::string& user_id, const std::string& collection) {
  Attempts attempts;
  for (store::Row& row : sql.run(
           "SELECT number, " + kAttemptColumns + " FROM puzzle_attempts WHERE user_id = ? AND collection = ?",
           {user_id, collection})) {
    const std::int64_t number = row.number();
    attempts.emplace(number, read_attempt(row));
  }
  return attempts;
}

std::map<std::int64_t, std::int64_t> servings_in(store::Sql& sql, const std::string& user_id,
                                                 const std::string& game) {
  std::map<std::int64_t, std::int64_t> servings;
  for (store::Row& row :
       sql.run("SELECT number, served FROM puzzle_attempts WHERE user_id = ? AND collection = ?",
               {user_id, game})) {
    const std::int64_t number = row.number();
    servings.emplace(number, row.number());
  }
  return servings;
}

std::int64_t count_solved(store::Sql& sql, const std::string& user_id, const std::string& collection) {
  return sql
      .run("SELECT COUNT(*) FROM puzzle_attempts WHERE user_id = ? AND collection = ? AND solved = 1",
           {user_id, collection})
      .front()
      .number();
}

void save_attempt(store::Sql& sql, const std::string& user_id, const PuzzleId& id, const Attempt& attempt) {
  store::Values row;
  add_row(row, user_id, id, attempt);
  save_rows(sql, row);
}

void erase_attempts_at(store::Sql& sql, const PuzzleId& id) {
  sql.run("DELETE FROM puzzle_attempts WHERE collection = ? AND number = ?", {id.collection, id.number});
}

void erase_attempts_in(store::Sql& sql, const std::string& collection) {
  sql.run("DELETE FROM puzzle_attempts WHERE collection = ?", {collection});
}

PuzzleRating find_rating(store::Sql& sql, const std::string& user_id, const std::string& game) {
  PuzzleRating found;
  for (store::Row& row :
       sql.run("SELECT rating, deviation, tried, solved FROM puzzle_ratings WHERE user_id = ? AND game = ?" +
                   sql.for_update(),
               {user_id, game})) {
    found.strength.rating = static_cast<double>(row.number()) / kThousandths;
    found.strength.deviation = static_cast<double>(row.number()) / kThousandths;
    found.tried = row.number();
    found.solved = row.number();
  }
  return found;
}

PuzzleRating lock_rating(store::Sql& sql, const std::string& user_id, const std::string& game) {
  insert_rating(sql, user_id, game, {}, sql.or_update("user_id, game", {"game"}));
  return find_rating(sql, user_id, game);
}

void save_rating(store::Sql& sql, const std::string& user_id, const std::string& game,
                 const PuzzleRating& rating) {
  insert_rating(sql, user_id, game, rating,
                sql.or_update("user_id, game", {"rating", "deviation", "tried", "solved"}));
}

void merge_progress(store::Sql& sql, const std::string& guest_id, const std::string& account_id) {
  for (const std::string& game :
       store::first_column(sql.run("SELECT game FROM puzzle_ratings WHERE user_id = ?", {guest_id}))) {
    if (lock_rating(sql, account_id, game).tried == 0)
      save_rating(sql, account_id, game, find_rating(sql, guest_id, game));
    const Attempts own = attempts_in(sql, account_id, game);
    store::Values rows;
    for (const auto& [number, attempt] : attempts_in(sql, guest_id, game)) {
      const auto known = own.find(number);
      if (known == own.end() || (attempt.solved && !known->second.solved))
        add_row(rows, account_id, {game, number}, attempt);
    }
    save_rows(sql, rows);
  }
  erase_progress(sql, guest_id);
}

void erase_progress(store::Sql& sql, const std::string& user_id) {
  sql.run("DELETE FROM puzzle_attempts WHERE user_id = ?", {user_id});
  sql.run("DELETE FROM puzzle_ratings WHERE user_id = ?", {user_id});
}

}  // namespace qiguan::puzzles
