#include "server/features/tournaments/action_table.hpp"

#include <limits>

#include "server/features/tournaments/tournament_table.hpp"
#include "server/store/paging.hpp"

namespace qiguan::tournaments {

void add_actions(store::Sql& sql, const std::string& tournament_id, std::span<const Action> actions,
                 Ms now_ms) {
  if (actions.empty()) return;
  std::int64_t number =
      sql.run("SELECT MAX(number) FROM tournament_actions WHERE tournament_id = ?", {tournament_id})
          .at(0)
          .number();
  store::Values rows;
  for (const Action& action : actions) {
    rows.insert(rows.end(),
                {tournament_id, ++number, action.name, action.by_id, action.user_id,
                 std::int64_t{action.where.round}, std::int64_t{action.where.board}, action.note, now_ms});
  }
  sql.run_for_tuples(
      "INSERT INTO tournament_actions (tournament_id, number, action, by_id, user_id, round, board, note, "
      "created_at) VALUES ",
      9, "", rows);
  if (number > kMaxActions)
    sql.run("DELETE FROM tournament_actions WHERE tournament_id = ? AND number <= ?",
            {tournament_id, number - kMaxActions});
}

std::set<std::string> twice_withdrawn(store::Sql& sql, const std::string& tournament_id) {
  std::set<std::string> once;
  std::set<std::string> twice;
  for (store::Row& row :
       sql.run("SELECT user_id FROM tournament_actions WHERE tournament_id = ? AND action = 'withdraw' "
               "AND by_id = user_id",
               {tournament_id})) {
    const std::string user_id = row.text();
    if (!once.insert(user_id).second) twice.insert(user_id);
  }
  return twice;
}

Page<RecordedAction> actions_of(store::Sql& sql, const std::string& tournament_id, const PageRequest& page) {
  const std::int64_t before = store::read_cursor(page.cursor, std::numeric_limits<std::int64_t>::max()).first;
  const auto read = [](store::Row& row) {
    return RecordedAction{row.number(),
                          row.text(),
                          BoardNumber{static_cast<int>(row.number()), static_cast<int>(row.number())},
                          row.text(),
                          row.number(),
                          read_user_or_deleted(row),
                          read_user_or_deleted(row)};
  };
  return store::page_of(
      sql.run("SELECT a.number, a.action, a.round, a.board, a.note, a.created_at, a.by_id, b.name, b.avatar, "
              "b.guest, "
              "a.user_id, u.name, u.avatar, u.guest FROM tournament_actions a LEFT JOIN users b ON b.id = "
              "a.by_id "
              "LEFT JOIN users u ON u.id = a.user_id WHERE a.tournament_id = ? AND a.number < ? "
              "ORDER BY a.number DESC LIMIT ?",
              {tournament_id, before, store::rows_for(page)}),
      page, read, [](const RecordedAction& last) { return store::cursor_of(last.number, ""); });
}

}  // namespace qiguan::tournaments
