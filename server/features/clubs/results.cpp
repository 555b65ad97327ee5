#include "server/features/clubs/results.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <tuple>

#include "server/base/bot.hpp"
#include "server/features/clubs/limits.hpp"

namespace qiguan::clubs {
namespace {

auto merit_of(const ratings::Standing& standing) {
  const ratings::Stats& stats = standing.stats;
  return std::tuple(stats.is_rated(), stats.established, stats.is_rated() ? stats.points() : stats.wins);
}

void count_battle(Progress& progress, const std::string& game, store::Row& row) {
  if (row.text() != game) return;
  const Ms ended_at = row.number();
  const std::array players{row.text(), row.text()};
  const std::string result = row.text();
  const std::array changes{row.number(), row.number()};
  if (result == "*") return;
  const std::size_t seat = players[0] == progress.member.user.id ? 0 : 1;
  const bool won = result == (seat == 0 ? "1-0" : "0-1");
  progress.last_played_at = std::max(progress.last_played_at, ended_at);
  progress.rating_change += changes[seat];
  if (is_bot(players[1 - seat])) {
    ++progress.bot_battles;
    if (won) progress.best_bot_level = std::max(progress.best_bot_level, level_of_bot(players[1 - seat]));
  } else {
    ++(won ? progress.wins : result == "1/2-1/2" ? progress.draws : progress.losses);
  }
}

}  // namespace

std::vector<ratings::Standing> ranking_of(store::Sql& sql, const std::string& club_id,
                                          const std::string& game, Ms now_ms) {
  std::vector<Member> members = members_of(sql, club_id);
  const auto barred = ratings::barred_until(sql, ids_of(members), now_ms);
  std::erase_if(members, [&](const Member& member) { return barred.contains(member.user.id); });
  ratings::StatsMap stats = ratings::find_stats(sql, ids_of(members));
  std::vector<ratings::Standing> ranking;
  ranking.reserve(members.size());
  for (const Member& member : members) ranking.push_back({member.user, stats[{member.user.id, game}]});
  std::ranges::stable_sort(ranking, std::greater(), merit_of);
  for (std::size_t i = 0; i < ranking.size() && ranking[i].stats.is_rated(); ++i) {
    const bool ties = i > 0 && merit_of(ranking[i]) == merit_of(ranking[i - 1]);
    ranking[i].rank = ties ? ranking[i - 1].rank : std::optional(static_cast<std::int64_t>(i) + 1);
  }
  return ranking;
}

std::vector<Progress> progress_of(store::Sql& sql, const std::vector<Member>& members,
                                  const std::string& game, Ms since) {
  ratings::StatsMap stats = ratings::find_stats(sql, ids_of(members));
  std::vector<Progress> all;
  for (const Member& member : members) {
    Progress& progress = all.emplace_back(Progress{.member = member, .stats = stats[{member.user.id, game}]});
    if (member.role == Role::pupil) {
      progress.account =
          store::only_text(sql.run("SELECT account FROM accounts WHERE user_id = ?", {member.user.id}))
              .value_or("");
    }
    for (store::Row& row : sql.run(
             "SELECT game, h.ended_at, player0_id, player1_id, result, change0, change1 FROM history h "
             "JOIN battles b ON b.id = h.battle_id LEFT JOIN rating_changes r ON r.battle_id = h.battle_id "
             "WHERE h.user_id = ? AND h.ended_at >= ? ORDER BY h.ended_at DESC LIMIT ?",
             {member.user.id, since, kBattlesInProgress})) {
      count_battle(progress, game, row);
    }
  }
  return all;
}

}  // namespace qiguan::clubs
