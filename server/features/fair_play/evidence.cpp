#include "server/features/fair_play/evidence.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "server/features/accounts/account_table.hpp"
#include "server/features/computer/review_table.hpp"
#include "server/features/ratings/guards.hpp"
#include "server/features/ratings/ranking_table.hpp"
#include "server/features/ratings/results.hpp"
#include "server/rooms/copyable_game.hpp"

namespace qiguan::fair_play {
namespace {

using ratings::Encounter;

constexpr std::int64_t kOwnBattles = 20;
constexpr std::int64_t kPeerReach = 150;  // rating points
constexpr std::int64_t kPeersEachWay = 5;
constexpr std::int64_t kBattlesOfAPeer = 2;
constexpr std::size_t kHistoryOfAPeer = 30;
constexpr std::size_t kMostBeaten = 30;

// As far as it has got. Nothing for a battle that the engine can't review.
std::optional<std::vector<computer::Evaluation>> review_of(store::Sql& sql,
                                                           const archive::BattleRecord& battle) {
  try {
    return computer::load_positions(sql, computer::subject_of(battle));
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

// Nothing in byoyomi, where the clock stays at 0.
std::optional<Ms> time_of_move(const archive::BattleRecord& battle, std::size_t ply, int seat) {
  const Ms left = battle.snapshots[ply].clocks_ms[seat];
  if (left == 0) return std::nullopt;
  return std::max<Ms>(
      0, battle.snapshots[ply - 1].clocks_ms[seat] + battle.head.terms.clock.increment_ms - left);
}

void add_moves(store::Sql& sql, const archive::BattleRecord& battle, int seat, MoveSample& sample) {
  const auto review = review_of(sql, battle);
  const bool reviewed = review && review->size() > battle.snapshots.size();
  ++sample.battles;
  if (review && !reviewed) sample.unreviewed.push_back(battle.head.id);
  rooms::CopyableGame game(battle.head.terms);
  for (std::size_t ply = 0; ply < battle.snapshots.size(); game->play(battle.snapshots[ply++].move)) {
    if (ply < ratings::kFullBattlePlies || game->turn() != seat) continue;
    if (const auto time_ms = time_of_move(battle, ply, seat)) sample.times_ms.push_back(*time_ms);
    if (!reviewed || (*review)[ply].ends_in || (*review)[ply].line.empty()) continue;
    ++sample.reviewed_moves;
    if ((*review)[ply].line.front() == battle.snapshots[ply].move) ++sample.engine_moves;
  }
}

void add_player(store::Sql& sql, const std::vector<Encounter>& encounters, std::int64_t most_battles,
                MoveSample& sample) {
  const std::int64_t before = sample.battles;
  for (const auto& [head, seat] : encounters) {
    if (sample.battles - before == most_battles) break;
    if (!head.ratings || head.plies <= ratings::kFullBattlePlies) continue;
    if (const auto battle = archive::find_battle(sql, head.id)) add_moves(sql, *battle, seat, sample);
  }
  if (sample.battles > before) ++sample.players;
}

MoveSample sample_of_peers(store::Sql& sql, const std::string& user_id, const std::string& game) {
  const std::int64_t points = ratings::find_stats(sql, {user_id})[{user_id, game}].points();
  MoveSample sample;
  for (const std::string& peer_id : ratings::established_near(sql, game, points, kPeerReach, kPeersEachWay)) {
    if (peer_id == user_id) continue;
    add_player(sql, ratings::recent_encounters(sql, peer_id, game, kHistoryOfAPeer).items, kBattlesOfAPeer,
               sample);
  }
  return sample;
}

// The most wins first.
std::vector<Beaten> beaten_in(const std::vector<Encounter>& encounters) {
  std::map<std::string, Beaten> by_id;
  for (const Encounter& encounter : encounters) {
    if (!encounter.battle.ratings) continue;
    Beaten& beaten = by_id[encounter.opponent().id];
    beaten.user = encounter.opponent();
    ++beaten.battles;
    if (encounter.score() < 1) continue;
    ++beaten.wins;
    if (encounter.battle.plies < ratings::kFullBattlePlies) ++beaten.short_wins;
    beaten.points += (*encounter.battle.ratings)[encounter.seat].change;
  }
  std::vector<Beaten> all;
  for (const auto& entry : by_id) {
    if (entry.second.wins > 0) all.push_back(entry.second);
  }
  std::ranges::sort(all, std::greater(), [](const Beaten& one) { return std::pair(one.wins, one.points); });
  return all;
}

void mark_beaten(store::Sql& sql, const std::string& game, Evidence& evidence) {
  std::vector<std::string> user_ids;
  user_ids.reserve(evidence.beaten.size());
  for (const Beaten& beaten : evidence.beaten) user_ids.push_back(beaten.user.id);
  ratings::StatsMap stats = ratings::find_stats(sql, user_ids);
  for (Beaten& beaten : evidence.beaten) {
    beaten.provisional = !stats[{beaten.user.id, game}].established;
    beaten.shares_address = std::ranges::any_of(
        evidence.neighbours, [&](const Neighbour& neighbour) { return neighbour.user.id == beaten.user.id; });
  }
}

}  // namespace

std::optional<std::int64_t> MoveSample::agreement_percent() const {
  if (reviewed_moves == 0) return std::nullopt;
  return (100 * engine_moves + reviewed_moves / 2) / reviewed_moves;
}

std::optional<Ms> MoveSample::median_ms() const {
  if (times_ms.empty()) return std::nullopt;
  std::vector<Ms> sorted = times_ms;
  std::ranges::sort(sorted);
  return sorted[sorted.size() / 2];
}

std::optional<std::int64_t> MoveSample::variation_percent() const {
  const double total = std::accumulate(times_ms.begin(), times_ms.end(), 0.0);
  if (total == 0) return std::nullopt;
  const auto count = static_cast<double>(times_ms.size());
  const double mean = total / count;
  double squares = 0;
  for (const Ms time_ms : times_ms) squares += std::pow(static_cast<double>(time_ms) - mean, 2);
  return std::llround(100 * std::sqrt(squares / count) / mean);
}

Evidence evidence_on(store::Sql& sql, const std::string& user_id, const std::string& game) {
  if (!accounts::find_user(sql, user_id)) throw accounts::no_such_user();
  const std::vector<Encounter> encounters = ratings::recent_encounters(sql, user_id, game).items;
  Evidence evidence;
  add_player(sql, encounters, kOwnBattles, evidence.own);
  evidence.peers = sample_of_peers(sql, user_id, game);
  evidence.neighbours = neighbours_of(sql, user_id);
  evidence.beaten = beaten_in(encounters);
  for (const Beaten& beaten : evidence.beaten) evidence.wins += beaten.wins;
  evidence.beaten.resize(std::min(evidence.beaten.size(), kMostBeaten));
  mark_beaten(sql, game, evidence);
  return evidence;
}

}  // namespace qiguan::fair_play
