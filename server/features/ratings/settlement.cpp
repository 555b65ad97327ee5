#include "server/features/ratings/settlement.hpp"

#include <algorithm>
#include <set>

#include "server/base/bot.hpp"
#include "server/features/ratings/glicko.hpp"
#include "server/rooms/room.hpp"

namespace qiguan::ratings {
namespace {

constexpr Ms kIdlePeriodMs = 5 * kDayMs;

bool counts(const archive::BattleHead& battle) {
  return battle.outcome.result != game::Result::ongoing && !is_bot(battle.players[0]) &&
         !is_bot(battle.players[1]);
}

bool rates(const archive::BattleHead& battle) {
  return rooms::is_rated(battle.terms) && battle.plies >= 2;
}

double score_of(int seat, game::Result result) {
  if (result == game::Result::draw) return 0.5;
  return (result == game::Result::first_wins) == (seat == 0) ? 1 : 0;
}

Strength strength_at(const Stats& stats, Ms at) {
  return after_idling(stats.strength,
                      static_cast<double>(std::max<Ms>(0, at - stats.rated_at)) / kIdlePeriodMs);
}

void settle_one(archive::BattleHead& battle, StatsMap& all) {
  const std::array<Stats*, 2> stats{&all[{battle.players[0].id, battle.terms.game}],
                                    &all[{battle.players[1].id, battle.terms.game}]};
  const std::array before{strength_at(*stats[0], battle.ended_at), strength_at(*stats[1], battle.ended_at)};
  if (rates(battle)) battle.ratings.emplace();
  for (const int seat : {0, 1}) {
    Stats& own = *stats[seat];
    count_result(own, battle.outcome.result, seat, 1);
    if (!battle.ratings) continue;
    const double score = score_of(seat, battle.outcome.result);
    const std::int64_t old_points = own.points();
    own.strength = rate(before[seat], std::array{Bout{before[1 - seat], score}});
    own.rated_at = battle.ended_at;
    (*battle.ratings)[seat] = {own.points(), own.points() - old_points};
  }
}

}  // namespace

void count_result(Stats& stats, game::Result result, int seat, int amount) {
  const double score = score_of(seat, result);
  (score == 1 ? stats.wins : score == 0 ? stats.losses : stats.draws) += amount;
  stats.side_balance += seat == 0 ? amount : -amount;
}

void settle(store::Sql& sql, std::vector<archive::BattleHead>& ended) {
  std::ranges::sort(ended, {}, &archive::BattleHead::ended_at);
  std::set<std::string> players;
  for (const archive::BattleHead& battle : ended) {
    if (counts(battle)) players.insert({battle.players[0].id, battle.players[1].id});
  }

  const StatsMap before = lock_stats(sql, {players.begin(), players.end()});
  StatsMap after = before;
  for (archive::BattleHead& battle : ended) {
    if (!counts(battle)) continue;
    settle_one(battle, after);
    if (battle.ratings) save_rating_changes(sql, battle.id, *battle.ratings);
  }
  save_stats(sql, before, after);
}

}  // namespace qiguan::ratings
