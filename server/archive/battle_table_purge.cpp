#include <algorithm>

#include "server/archive/battle_table.hpp"
#include "server/base/bot.hpp"

namespace qiguan::archive {
namespace {

// In `counters`: the battles that ended up to this time have been looked at.
constexpr const char* kPurgedUntil = "battles_purged_until";

void erase_battle(store::Sql& sql, const std::string& id, Ms ended_at, const std::string& user_id) {
  sql.run("DELETE FROM history WHERE user_id = ? AND ended_at = ? AND battle_id = ?",
          {user_id, ended_at, id});
  sql.run("DELETE FROM review_positions WHERE subject = ?", {"battle:" + id});
  sql.run("DELETE FROM snapshots WHERE battle_id = ?", {id});
  sql.run("DELETE FROM battle_openings WHERE battle_id = ?", {id});
  sql.run("DELETE FROM battles WHERE id = ?", {id});
}

}  // namespace

bool erase_unplayed_bot_battles(store::Sql& sql, Ms ended_before, std::size_t limit) {
  std::vector<store::Row> marks =
      sql.run("SELECT next_number FROM counters WHERE name = ?" + sql.for_update(), {kPurgedUntil});
  const Ms from = marks.empty() ? 0 : marks[0].number();
  std::vector<store::Row> battles = sql.run(
      "SELECT id, ended_at, plies, player0_id, player1_id FROM battles WHERE ended_at > ? AND ended_at < ? "
      "ORDER BY ended_at LIMIT ?",
      {from, ended_before, static_cast<std::int64_t>(limit)});
  Ms ended_at = 0;
  for (store::Row& row : battles) {
    const std::string id = row.text();
    ended_at = row.number();
    const std::int64_t plies = row.number();
    const std::string first = row.text();
    const std::string second = row.text();
    if (is_bot(first) == is_bot(second) || plies > (is_bot(first) ? 1 : 0)) continue;
    if (sql.run("SELECT code FROM shares WHERE battle_id = ?", {id}).empty())
      erase_battle(sql, id, ended_at, is_bot(first) ? second : first);
  }
  const bool more = battles.size() == limit;
  // Others may have ended in the same millisecond as the last. The next purge looks at the last hour again,
  // for battles that were archived late.
  const Ms until = more ? std::max(from + 1, ended_at - 1) : std::max<Ms>(0, ended_before - kHourMs);
  sql.run("INSERT INTO counters (name, next_number) VALUES (?, ?)" + sql.or_update("name", {"next_number"}),
          {kPurgedUntil, until});
  return more;
}

}  // namespace qiguan::archive
