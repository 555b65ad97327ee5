#include "server/features/fair_play/refunds.hpp"

#include <set>
#include <vector>

#include "server/features/ratings/ranking_table.hpp"
#include "server/features/ratings/results.hpp"

namespace qiguan::fair_play {
namespace {

constexpr std::size_t kBattlesARefund = 100;  // short transactions, since the archive waits for each

std::int64_t points_lost_by_opponent(const ratings::Encounter& encounter) {
  return encounter.battle.ratings ? -(*encounter.battle.ratings)[1 - encounter.seat].change : 0;
}

// False if it was refunded before.
bool mark_refunded(store::Sql& sql, const std::string& battle_id) {
  if (!sql.run("SELECT 1 FROM rating_refunds WHERE battle_id = ?" + sql.for_update(), {battle_id}).empty())
    return false;
  sql.run("INSERT INTO rating_refunds (battle_id) VALUES (?)", {battle_id});
  return true;
}

}  // namespace

Refunds refund_some(store::Sql& sql, const std::string& cheat_id, Ms since, const std::string& cursor,
                    Ms now_ms) {
  Page<ratings::Encounter> page = ratings::encounters_of(sql, cheat_id, {kBattlesARefund, cursor});
  if (std::erase_if(page.items, [&](const auto& encounter) { return encounter.battle.ended_at < since; }) > 0)
    page.next_cursor.clear();
  std::erase_if(page.items, [](const auto& encounter) { return points_lost_by_opponent(encounter) <= 0; });
  std::set<std::string> victims;
  for (const ratings::Encounter& encounter : page.items) victims.insert(encounter.opponent().id);
  const std::vector<std::string> victim_ids(victims.begin(), victims.end());

  const ratings::StatsMap before = ratings::lock_stats(sql, victim_ids);
  ratings::StatsMap after = before;
  Refunds refunds{.next_cursor = page.next_cursor};
  for (const ratings::Encounter& encounter : page.items) {
    const auto stats = after.find({encounter.opponent().id, encounter.battle.terms.game});
    if (stats == after.end() || !mark_refunded(sql, encounter.battle.id)) continue;  // deleted, or done
    stats->second.strength.rating += static_cast<double>(points_lost_by_opponent(encounter));
    refunds.points[stats->first] += points_lost_by_opponent(encounter);
    ++refunds.battles;
  }
  ratings::save_stats(sql, before, after);
  ratings::rerank(sql, victim_ids, now_ms);
  return refunds;
}

}  // namespace qiguan::fair_play
