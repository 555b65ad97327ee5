#include <algorithm>

#include "server/archive/battle_table.hpp"
#include "server/archive/retention.hpp"
#include "server/base/bot.hpp"

namespace qiguan::archive {
namespace {

struct OldBattle {
  std::string id;
  Ms ended_at = 0;
  std::int64_t plies = 0;
  std::array<std::string, 2> player_ids;
};

// The next `limit` ended battles, locked against a guest's login. `mark` names a row in `counters`: the
// battles that ended up to its time have been looked at.
std::vector<OldBattle> next_old_battles(store::Sql& sql, const char* mark, Ms ended_before,
                                        std::size_t limit) {
  std::vector<store::Row> marks =
      sql.run("SELECT next_number FROM counters WHERE name = ?" + sql.for_update(), {mark});
  const Ms from = marks.empty() ? 0 : marks[0].number();
  std::vector<OldBattle> battles;
  for (store::Row& row : sql.run("SELECT id, ended_at, plies, player0_id, player1_id FROM battles "
                                 "WHERE ended_at > ? AND ended_at < ? ORDER BY ended_at LIMIT ?" +
                                     sql.for_update(),
                                 {from, ended_before, static_cast<std::int64_t>(limit)})) {
    OldBattle& battle = battles.emplace_back();
    battle.id = row.text();
    battle.ended_at = row.number();
    battle.plies = row.number();
    for (std::string& player_id : battle.player_ids) player_id = row.text();
  }
  // Others may have ended in the same millisecond as the last. The next purge looks at the last hour again,
  // for battles that were archived late.
  const Ms until = battles.size() == limit ? std::max(from + 1, battles.back().ended_at - 1)
                                           : std::max<Ms>(0, ended_before - kHourMs);
  sql.run("INSERT INTO counters (name, next_number) VALUES (?, ?)" + sql.or_update("name", {"next_number"}),
          {mark, until});
  return battles;
}

store::Values ids_of(const std::vector<OldBattle>& battles) {
  store::Values ids;
  ids.reserve(battles.size());
  for (const OldBattle& battle : battles) ids.emplace_back(battle.id);
  return ids;
}

void spare_those_in(store::Sql& sql, const std::string& table, std::vector<OldBattle>& battles) {
  const std::vector<std::string> spared = store::first_column(sql.run_for_tuples(
      "SELECT battle_id FROM " + table + " WHERE battle_id IN (", "?", ")", ids_of(battles)));
  std::erase_if(battles, [&](const OldBattle& battle) { return std::ranges::count(spared, battle.id) > 0; });
}

std::set<std::string> accounts_in(store::Sql& sql, const std::vector<OldBattle>& battles) {
  store::Values ids;
  for (const OldBattle& battle : battles)
    ids.insert(ids.end(), battle.player_ids.begin(), battle.player_ids.end());
  const std::vector<std::string> found = store::first_column(
      sql.run_for_tuples("SELECT id FROM users WHERE id IN (", "?", ") AND guest = 0", ids));
  return {found.begin(), found.end()};
}

void erase_battles(store::Sql& sql, const std::vector<OldBattle>& battles) {
  store::Values subjects;
  for (const OldBattle& battle : battles) {
    subjects.emplace_back("battle:" + battle.id);
    for (const std::string& player_id : battle.player_ids) {
      if (is_bot(player_id)) continue;
      sql.run("DELETE FROM history WHERE user_id = ? AND ended_at = ? AND battle_id = ?",
              {player_id, battle.ended_at, battle.id});
    }
  }
  sql.run_for_tuples("DELETE FROM review_positions WHERE subject IN (", "?", ")", subjects);
  const store::Values ids = ids_of(battles);
  for (const std::string table : {"snapshots", "packed_snapshots", "battle_openings"})
    sql.run_for_tuples("DELETE FROM " + table + " WHERE battle_id IN (", "?", ")", ids);
  sql.run_for_tuples("DELETE FROM battles WHERE id IN (", "?", ")", ids);
}

}  // namespace

bool erase_unplayed_bot_battles(store::Sql& sql, Ms ended_before, std::size_t limit) {
  std::vector<OldBattle> battles = next_old_battles(sql, "battles_purged_until", ended_before, limit);
  const bool more = battles.size() == limit;
  std::erase_if(battles, [](const OldBattle& battle) {
    const bool bot_opens = is_bot(battle.player_ids[0]);
    return bot_opens == is_bot(battle.player_ids[1]) || battle.plies > (bot_opens ? 1 : 0);
  });
  spare_those_in(sql, "shares", battles);
  erase_battles(sql, battles);
  return more;
}

Erasure erase_expired_battles(store::Sql& sql, Expiring kind, Ms ended_before, std::size_t limit) {
  const bool of_guests = kind == Expiring::guests;
  std::vector<OldBattle> battles = next_old_battles(
      sql, of_guests ? "guest_battles_erased_until" : "bot_battles_erased_until", ended_before, limit);
  Erasure erasure;
  erasure.more = battles.size() == limit;
  const std::set<std::string> accounts = accounts_in(sql, battles);
  std::erase_if(battles, [&](const OldBattle& battle) {
    const auto& [first, second] = battle.player_ids;
    return of_guests ? accounts.contains(first) || accounts.contains(second)
                     : !is_bot(first) && !is_bot(second);
  });
  for (const char* table : {"rating_changes", "shares", "library_battles", "battle_fixtures", "admin_aborts"})
    spare_those_in(sql, table, battles);
  erase_battles(sql, battles);
  for (const OldBattle& battle : battles) {
    for (const std::string& player_id : battle.player_ids) {
      if (!is_bot(player_id) && !accounts.contains(player_id)) erasure.guest_ids.insert(player_id);
    }
  }
  return erasure;
}

}  // namespace qiguan::archive
