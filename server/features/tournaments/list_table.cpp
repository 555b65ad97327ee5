#include "server/features/tournaments/list_table.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "server/features/tournaments/tournament_table.hpp"
#include "server/store/paging.hpp"

namespace qiguan::tournaments {
namespace {

void add_arbiters(store::Sql& sql, std::vector<Listed>& items) {
  store::Values ids;
  for (const Listed& item : items) ids.emplace_back(item.summary.id);
  std::map<std::string, std::map<std::int64_t, User>> arbiters;
  for (store::Row& row : sql.run_for_tuples(
           fmt::format("SELECT m.tournament_id, m.arbiter, m.user_id, {} FROM tournament_users m "
                       "LEFT JOIN users u ON u.id = m.user_id WHERE m.arbiter > 0 AND m.tournament_id IN (",
                       kUserColumns),
           1, ")", ids)) {
    auto& of_tournament = arbiters[row.text()];
    const std::int64_t rank = row.number();
    of_tournament[rank] = read_user_or_deleted(row);
  }
  for (Listed& item : items) {
    for (auto& [rank, user] : arbiters[item.summary.id]) item.summary.arbiters.push_back(std::move(user));
  }
}

struct ListQuery {
  std::string_view place;
  std::string from_where;  // with one parameter
  std::string_view key;    // the list runs down this column, and then down the next
  std::string_view id;
};

Page<Listed> read_list(store::Sql& sql, const ListQuery& query, const std::string& parameter,
                       const PageRequest& page) {
  const auto [key, id] = store::read_cursor(page.cursor, std::numeric_limits<std::int64_t>::max());
  const std::string statement = fmt::format(
      "SELECT {0}, {1}, {3} FROM {2} AND {3} <= ? AND ({3} < ? OR {4} < ?) ORDER BY {3} DESC, {4} DESC LIMIT "
      "?",
      kSummaryColumns, query.place, query.from_where, query.key, query.id);
  Page<Listed> found = store::page_of(
      sql.run(statement, {parameter, key, key, id, store::rows_for(page)}), page,
      [](store::Row& row) {
        return Listed{read_summary(row), static_cast<int>(row.number()), row.number()};
      },
      [](const Listed& last) { return store::cursor_of(last.sort_key, last.summary.id); });
  add_arbiters(sql, found.items);
  return found;
}

std::string joined_to_user(const store::Sql& sql) {
  return "tournament_users m" + paged_by(sql, "tournament_users_by_user") +
         " CROSS JOIN tournaments t ON t.id = m.tournament_id WHERE m.user_id = ?";
}

}  // namespace

Page<Listed> public_tournaments(store::Sql& sql, bool finished, const PageRequest& page) {
  const std::string from = "tournaments t" + paged_by(sql, "tournaments_by_listing") + " WHERE t.listing = ?";
  return read_list(sql, {"0", from, "t.prominence", "t.id"}, finished ? "finished" : "current", page);
}

Page<Listed> tournaments_of_user(store::Sql& sql, const std::string& user_id, bool own,
                                 const PageRequest& page) {
  const std::string from = joined_to_user(sql) + (own ? "" : " AND m.entry > 0 AND t.listing <> ''");
  return read_list(sql, {"m.place", from, "m.created_at", "m.tournament_id"}, user_id, page);
}

Page<Listed> tournaments_of_club(store::Sql& sql, const std::string& club_id, const PageRequest& page) {
  const std::string from = "tournaments t" + paged_by(sql, "tournaments_by_club") + " WHERE t.club_id = ?";
  return read_list(sql, {"0", from, "t.created_at", "t.id"}, club_id, page);
}

std::vector<std::string> unfinished_ids_of(store::Sql& sql, const std::string& user_id, Role role,
                                           std::int64_t limit) {
  const char* has_role = role == Role::player    ? " AND m.entry > 0"
                         : role == Role::creator ? " AND m.arbiter = 1"
                                                 : "";
  return store::first_column(sql.run("SELECT t.id FROM " + joined_to_user(sql) + has_role +
                                         " AND t.ended_at = 0 ORDER BY m.created_at DESC LIMIT ?",
                                     {user_id, limit}));
}

std::vector<std::string> due_ids(store::Sql& sql, Ms now_ms, std::int64_t limit) {
  return store::first_column(sql.run(
      "SELECT id FROM tournaments WHERE due_at BETWEEN 1 AND ? ORDER BY due_at LIMIT ?", {now_ms, limit}));
}

std::map<std::string, std::map<std::string, BoardNumber>> boards_of_battles(
    store::Sql& sql, const std::vector<std::string>& battle_ids) {
  const store::Values ids(battle_ids.begin(), battle_ids.end());
  std::map<std::string, std::map<std::string, BoardNumber>> boards;
  for (store::Row& row : sql.run_for_tuples(
           "SELECT tournament_id, battle_id, round, board FROM tournament_boards WHERE battle_id IN (", 1,
           ")", ids)) {
    auto& of_tournament = boards[row.text()];
    const std::string battle_id = row.text();
    of_tournament[battle_id] = {static_cast<int>(row.number()), static_cast<int>(row.number())};
  }
  return boards;
}

std::map<std::string, bool> archived_battles(store::Sql& sql, const std::vector<std::string>& battle_ids) {
  const store::Values ids(battle_ids.begin(), battle_ids.end());
  std::map<std::string, bool> ended;
  for (store::Row& row : sql.run_for_tuples("SELECT id, ended_at FROM battles WHERE id IN (", 1, ")", ids)) {
    const std::string id = row.text();
    ended[id] = row.number() != 0;
  }
  return ended;
}

}  // namespace qiguan::tournaments
