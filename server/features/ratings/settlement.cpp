#include "server/features/ratings/settlement.hpp"

#include <algorithm>
#include <set>

#include "server/base/bot.hpp"
#include "server/features/ratings/glicko.hpp"
#include "server/features/ratings/ranking_table.hpp"
#include "server/rooms/room.hpp"

namespace qiguan::ratings {
namespace {

constexpr Ms kIdlePeriodMs = 5 * kDayMs;

bool rates(const archive::BattleHead& battle) {
  return rooms::is_rated(battle.terms) && battle.plies >= 2;
}

Strength strength_at(const Stats& stats, Ms at) {
  return after_idling(stats.strength,
                      static_cast<double>(std::max<Ms>(0, at - stats.rated_at)) / kIdlePeriodMs);
}

void settle_one(store::Sql& sql, archive::BattleHead& battle, StatsMap& all, bool guarded) {
  const std::array<Stats*, 2> stats{&all[{battle.players[0].id, battle.terms.game}],
                                    &all[{battle.players[1].id, battle.terms.game}]};
  for (const int seat : {0, 1}) count_result(*stats[seat], battle.outcome.result, seat, 1);
  if (!rates(battle) || (guarded && is_too_fast_to_rate(battle.terms.clock))) return;

  const std::array before{*stats[0], *stats[1]};
  std::array<Credit, 2> credits;
  if (guarded)
    credits = credits_for(battle, before, rated_meetings_since(sql, battle, battle.ended_at - kDayMs));
  const std::array<Stats, 2> after = rated(battle, before, credits);
  battle.ratings.emplace();
  for (const int seat : {0, 1}) {
    *stats[seat] = after[seat];
    (*battle.ratings)[seat] = {after[seat].points(), after[seat].points() - before[seat].points()};
  }
  save_rating_changes(sql, battle.id, *battle.ratings);
}

}  // namespace

bool counts(const archive::BattleHead& battle) {
  // Any account can be an arbiter, so its word moves no rating.
  const game::Reason reason = battle.outcome.reason;
  if (reason == game::Reason::forfeit || reason == game::Reason::adjudication) return false;
  return battle.outcome.result != game::Result::ongoing && !is_bot(battle.players[0]) &&
         !is_bot(battle.players[1]);
}

double score_of(int seat, game::Result result) {
  if (result == game::Result::draw) return 0.5;
  return (result == game::Result::first_wins) == (seat == 0) ? 1 : 0;
}

void count_result(Stats& stats, game::Result result, int seat, int amount) {
  const double score = score_of(seat, result);
  (score == 1 ? stats.wins : score == 0 ? stats.losses : stats.draws) += amount;
  stats.side_balance += seat == 0 ? amount : -amount;
}

std::array<Stats, 2> rated(const archive::BattleHead& battle, const std::array<Stats, 2>& players,
                           const std::array<Credit, 2>& credits) {
  const std::array before{strength_at(players[0], battle.ended_at), strength_at(players[1], battle.ended_at)};
  std::array<Stats, 2> after = players;
  for (const int seat : {0, 1}) {
    if (credits[seat].weight == 0) continue;
    const double score = score_of(seat, battle.outcome.result);
    Stats& own = after[seat];
    own.strength =
        credited(before[seat], rate(before[seat], std::array{Bout{before[1 - seat], score}}), credits[seat]);
    note_battle(own, score == 1 && !players[1 - seat].established, battle.ended_at);
    own.rated_at = battle.ended_at;
  }
  return after;
}

void settle(store::Sql& sql, std::vector<archive::BattleHead>& ended, bool guarded) {
  std::ranges::sort(ended, {}, &archive::BattleHead::ended_at);
  std::set<std::string> players;
  for (const archive::BattleHead& battle : ended) {
    if (counts(battle)) players.insert({battle.players[0].id, battle.players[1].id});
  }

  const StatsMap before = lock_stats(sql, {players.begin(), players.end()});
  StatsMap after = before;
  std::set<std::string> rated_players;
  for (archive::BattleHead& battle : ended) {
    if (!counts(battle)) continue;
    settle_one(sql, battle, after, guarded);
    if (battle.ratings) rated_players.insert({battle.players[0].id, battle.players[1].id});
  }
  save_stats(sql, before, after);
  if (!rated_players.empty())
    rerank(sql, {rated_players.begin(), rated_players.end()}, ended.back().ended_at);
}

}  // namespace qiguan::ratings
