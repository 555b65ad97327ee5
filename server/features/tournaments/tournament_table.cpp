#include "server/features/tournaments/tournament_table.hpp"

#include <algorithm>
#include <map>
#include <type_traits>

#include <fmt/format.h>

#include "server/base/account.hpp"
#include "server/base/packing.hpp"

namespace qiguan::tournaments {

const std::string kSummaryColumns =
    "t.id, t.version, t.settings, t.club_id, t.status, t.cancelled, t.stalled, t.has_draft, t.round, "
    "t.rounds, "
    "t.players, t.boards, t.playing, t.created_at, t.changed_at, t.starts_at, "
    "t.ended_at, t.due_at";

namespace {

using Rows = std::map<store::Values, store::Values>;  // the other columns by those of the key

template <class Cell>
store::Value value_of(const Cell& cell) {
  if constexpr (std::is_convertible_v<Cell, std::string_view>) {
    return std::string(cell);
  } else {
    return static_cast<std::int64_t>(cell);
  }
}

template <class... Cells>
store::Values cells(const Cells&... all) {
  return {value_of(all)...};
}

template <class T = int>
T next(store::Row& row) {
  return static_cast<T>(row.number());
}

struct Table {
  std::string_view name;
  std::string_view columns;  // those of the key first
  std::string_view where_key;
};

constexpr Table kUsers{"tournament_users",
                       "tournament_id, user_id, created_at, arbiter, entry, late, rating, team, lineup, "
                       "withdrawn, next_bye, place",
                       "tournament_id = ? AND user_id = ?"};
constexpr Table kBoards{
    "tournament_boards",
    "tournament_id, round, board, player0_id, player1_id, room_id, battle_id, result, forfeit, aborted",
    "tournament_id = ? AND round = ? AND board = ?"};
constexpr Table kByes{"tournament_byes", "tournament_id, round, user_id, points",
                      "tournament_id = ? AND round = ? AND user_id = ?"};

void save_rows(store::Sql& sql, const Table& table, const Rows& before, const Rows& after) {
  for (const auto& [key, rest] : before) {
    if (!after.contains(key))
      sql.execute(fmt::format("DELETE FROM {} WHERE {}", table.name, table.where_key), key);
  }
  store::Values changed;
  for (const auto& [key, rest] : after) {
    if (const auto old = before.find(key); old != before.end() && old->second == rest) continue;
    changed.insert(changed.end(), key.begin(), key.end());
    changed.insert(changed.end(), rest.begin(), rest.end());
  }
  sql.run_for_tuples(fmt::format("REPLACE INTO {} ({}) VALUES ", table.name, table.columns),
                     std::ranges::count(table.columns, ',') + 1, "", changed);
}

Rows user_rows(const Tournament& tournament) {
  Rows rows;
  const auto add = [&](const std::string& user_id, const Entry& entry) {
    const auto arbiter = std::ranges::find(tournament.arbiters, user_id, &User::id);
    const auto rank = arbiter == tournament.arbiters.end() ? 0 : arbiter - tournament.arbiters.begin() + 1;
    rows.emplace(cells(tournament.id, user_id),
                 cells(tournament.created_at, rank, entry.number, entry.late, entry.rating, entry.team,
                       entry.lineup, entry.withdrawn, entry.next_bye.value_or(-1), entry.place));
  };
  for (const Entry& entry : tournament.entries) add(entry.user.id, entry);
  for (const User& arbiter : tournament.arbiters) add(arbiter.id, Entry());  // unless they are there already
  return rows;
}

// The draft is kept as the round after the latest.
const Round& stored_round(const Tournament& tournament, std::size_t number) {
  static const Round none;
  if (number <= tournament.rounds.size()) return tournament.rounds[number - 1];
  return number == tournament.rounds.size() + 1 && tournament.draft ? *tournament.draft : none;
}

Rows board_rows(const std::string& id, std::size_t number, const Round& round) {
  Rows rows;
  for (const Board& board : round.boards) {
    rows.emplace(cells(id, number, rows.size() + 1),
                 cells(board.player_ids[0], board.player_ids[1], board.room_id, board.battle_id,
                       name_of(board.result), board.forfeit, board.aborted));
  }
  return rows;
}

Rows bye_rows(const std::string& id, std::size_t number, const Round& round) {
  Rows rows;
  for (const Bye& bye : round.byes) rows.emplace(cells(id, number, bye.user_id), cells(bye.points));
  return rows;
}

void save_summary(store::Sql& sql, const Summary& summary, bool is_new) {
  const bool finished = summary.status == Status::finished;
  const bool unlisted = summary.settings.terms.is_private || summary.cancelled || !summary.club_id.empty();
  const std::string_view listing = unlisted ? "" : finished ? "finished" : "current";
  constexpr std::int64_t kAboveAnyOpen = 1'000'000;
  const std::int64_t prominence =
      finished ? summary.ended_at : summary.players + (summary.status == Status::running ? kAboveAnyOpen : 0);
  const store::Values values =
      cells(summary.version, packing::pack(summary.settings), summary.club_id, summary.status,
            summary.cancelled, summary.stalled, summary.has_draft, summary.round, summary.last_round,
            summary.players, summary.boards, summary.playing, listing, prominence, summary.created_at,
            summary.changed_at, summary.starts_at, summary.ended_at, summary.due_at, summary.id);
  sql.execute(
      is_new ? "INSERT INTO tournaments (version, settings, club_id, status, cancelled, stalled, has_draft, "
               "round, "
               "rounds, players, boards, playing, listing, prominence, created_at, changed_at, "
               ""
               "starts_at, ended_at, due_at, id) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"
             : "UPDATE tournaments SET version = ?, settings = ?, club_id = ?, status = ?, cancelled = ?, "
               "stalled = ?, has_draft = ?, round = ?, rounds = ?, players = ?, boards = ?, playing = ?, "
               "listing = ?, prominence = ?, created_at = ?, changed_at = ?, "
               "starts_at = ?, ended_at = ?, due_at = ? WHERE id = ?",
      values);
}

void load_users(store::Sql& sql, Tournament& tournament) {
  std::map<int, User> arbiters;
  for (store::Row& row : sql.run(
           fmt::format(
               "SELECT m.user_id, {}, m.entry, m.late, m.rating, m.team, m.lineup, m.withdrawn, m.next_bye, "
               "m.place, m.arbiter FROM tournament_users m LEFT JOIN users u ON u.id = m.user_id "
               "WHERE m.tournament_id = ?",
               kUserColumns),
           {tournament.id})) {
    Entry entry{read_user_or_deleted(row), next(row), next<bool>(row), row.number(), row.text(), next(row),
                next<Withdrawal>(row)};
    if (const int points = next(row); points >= 0) entry.next_bye = points;
    entry.place = next(row);
    if (const int rank = next(row); rank > 0) arbiters[rank] = entry.user;
    if (entry.number > 0) tournament.entries.push_back(std::move(entry));
  }
  for (auto& [rank, user] : arbiters) tournament.arbiters.push_back(std::move(user));
  sort_by_seed(tournament);
}

void load_rounds(store::Sql& sql, Tournament& tournament) {
  std::map<int, Round> rounds;
  for (store::Row& row :
       sql.run("SELECT round, player0_id, player1_id, room_id, battle_id, result, forfeit, aborted "
               "FROM tournament_boards WHERE tournament_id = ? ORDER BY round, board",
               {tournament.id})) {
    std::vector<Board>& boards = rounds[next(row)].boards;
    boards.push_back({std::array{row.text(), row.text()}, row.text(), row.text(),
                      tournament::result_named(row.text()).value(), next<bool>(row), next<bool>(row)});
  }
  for (store::Row& row : sql.run("SELECT round, user_id, points FROM tournament_byes WHERE tournament_id = ? "
                                 "ORDER BY round, user_id",
                                 {tournament.id})) {
    std::vector<Bye>& byes = rounds[next(row)].byes;
    byes.push_back({row.text(), next(row)});
  }
  for (int number = 1; number <= tournament.round; ++number)
    tournament.rounds.push_back(std::move(rounds[number]));
  if (tournament.has_draft) tournament.draft = std::move(rounds[tournament.round + 1]);
}

}  // namespace

Summary read_summary(store::Row& row) {
  return {.id = row.text(),
          .version = row.number(),
          .settings = packing::unpack<Settings>(row.text()),
          .club_id = row.text(),
          .status = next<Status>(row),
          .cancelled = next<bool>(row),
          .stalled = next<Stall>(row),
          .has_draft = next<bool>(row),
          .round = next(row),
          .last_round = next(row),
          .players = next(row),
          .boards = next(row),
          .playing = next(row),
          .created_at = row.number(),
          .changed_at = row.number(),
          .starts_at = row.number(),
          .ended_at = row.number(),
          .due_at = row.number()};
}

User read_user_or_deleted(store::Row& row) {
  User user{row.text(), row.text(), row.text(), next<bool>(row)};
  if (user.name.empty()) return {user.id, std::string(kDeletedName), "builtin:0"};
  return user;
}

std::optional<Tournament> find_tournament(store::Sql& sql, const std::string& id) {
  auto rows =
      sql.run("SELECT " + kSummaryColumns + " FROM tournaments t WHERE t.id = ?" + sql.for_update(), {id});
  if (rows.empty()) return std::nullopt;
  Tournament tournament{read_summary(rows[0])};
  load_users(sql, tournament);
  load_rounds(sql, tournament);
  return tournament;
}

std::int64_t version_of(store::Sql& sql, const std::string& id) {
  auto rows = sql.run("SELECT version FROM tournaments WHERE id = ?", {id});
  return rows.empty() ? 0 : rows[0].number();
}

void save_tournament(store::Sql& sql, const Tournament& before, const Tournament& after) {
  save_summary(sql, after, before.id.empty());
  if (before.entries != after.entries || before.arbiters != after.arbiters)
    save_rows(sql, kUsers, user_rows(before), user_rows(after));
  for (std::size_t number = 1; number <= after.rounds.size() + 1; ++number) {
    const Round& was = stored_round(before, number);
    const Round& is = stored_round(after, number);
    if (was == is) continue;
    save_rows(sql, kBoards, board_rows(after.id, number, was), board_rows(after.id, number, is));
    save_rows(sql, kByes, bye_rows(after.id, number, was), bye_rows(after.id, number, is));
  }
}

void set_due_at(store::Sql& sql, const std::string& id, std::int64_t version, Ms due_at) {
  sql.run("UPDATE tournaments SET due_at = ? WHERE id = ? AND version = ?", {due_at, id, version});
}

}  // namespace qiguan::tournaments
