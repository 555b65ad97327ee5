#include "server/features/ratings/results.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>

#include "server/archive/snapshot_table.hpp"
#include "server/features/ratings/opening_names.hpp"
#include "server/features/ratings/settlement.hpp"
#include "server/rooms/room.hpp"

namespace qiguan::ratings {
namespace {

constexpr std::size_t kBattlesARead = 100;

// The colour, which an opening rule may have swapped.
int side_of(const Encounter& encounter) {
  return encounter.battle.sides_swapped ? 1 - encounter.seat : encounter.seat;
}

std::vector<Results::Opening> openings_in(store::Sql& sql, const std::vector<Encounter>& encounters,
                                          bool with_private) {
  std::vector<std::string> ids;
  for (const auto& [battle, seat] : encounters) {
    if (rooms::has_standard_start(battle.terms) && (with_private || !battle.terms.is_private))
      ids.push_back(battle.id);
  }
  constexpr std::size_t kMostSwaps = 2;  // that an opening rule puts among those plies
  auto moves = archive::first_moves_of(sql, ids, kOpeningPlies + kMostSwaps);
  for (auto& [battle_id, own] : moves) std::erase(own, "swap");

  std::map<std::pair<std::string, int>, Tally> tallies;
  for (const Encounter& encounter : encounters) {
    const std::string name = opening_name(encounter.battle.terms.game, moves[encounter.battle.id]);
    if (!name.empty()) tallies[{name, side_of(encounter)}].add(encounter.score());
  }
  std::vector<Results::Opening> openings;
  openings.reserve(tallies.size());
  for (const auto& [key, tally] : tallies) openings.push_back({key.first, key.second, tally});
  std::ranges::stable_sort(openings, std::greater(),
                           [](const Results::Opening& opening) { return opening.tally.battles(); });
  return openings;
}

Tally tally_against(const std::vector<Encounter>& encounters, const std::string& opponent_id) {
  Tally tally;
  for (const Encounter& encounter : encounters) {
    if (encounter.opponent().id == opponent_id) tally.add(encounter.score());
  }
  return tally;
}

}  // namespace

double Encounter::score() const {
  return score_of(seat, battle.outcome.result);
}

Page<Encounter> encounters_of(store::Sql& sql, const std::string& user_id, const PageRequest& page) {
  auto [battles, next_cursor] = archive::battle_history(sql, user_id, {user_id}, page);
  Page<Encounter> found{{}, next_cursor};
  for (archive::BattleHead& battle : battles) {
    const int seat = battle.players[0].id == user_id ? 0 : 1;
    if (counts(battle)) found.items.push_back({std::move(battle), seat});
  }
  return found;
}

Page<Encounter> recent_encounters(store::Sql& sql, const std::string& user_id, const std::string& game,
                                  std::size_t battles) {
  Page<Encounter> found;
  for (std::size_t read = 0; read < battles; read += kBattlesARead) {
    Page<Encounter> page =
        encounters_of(sql, user_id, {std::min(kBattlesARead, battles - read), found.next_cursor});
    for (Encounter& encounter : page.items) {
      if (encounter.battle.terms.game == game) found.items.push_back(std::move(encounter));
    }
    found.next_cursor = page.next_cursor;
    if (found.next_cursor.empty()) break;
  }
  return found;
}

Results results_of(store::Sql& sql, const std::string& user_id, const std::string& game,
                   const std::string& viewer_id) {
  const auto [encounters, earlier] = recent_encounters(sql, user_id, game);
  Results results{.openings = openings_in(sql, encounters, viewer_id == user_id),
                  .against_viewer = tally_against(encounters, viewer_id)};
  for (const Encounter& encounter : std::ranges::subrange(encounters.rbegin(), encounters.rend())) {
    results.sides[side_of(encounter)].add(encounter.score());
    if (!encounter.battle.ratings) continue;
    const auto [points, change] = (*encounter.battle.ratings)[encounter.seat];
    if (results.graph.empty()) results.graph.push_back({encounter.battle.started_at, points - change});
    results.graph.push_back({encounter.battle.ended_at, points});
  }
  if (!earlier.empty() && viewer_id != user_id) {  // the viewer's latest battles may reach further back
    const Tally theirs = tally_against(recent_encounters(sql, viewer_id, game).items, user_id);
    if (theirs.battles() > results.against_viewer.battles())
      results.against_viewer = {theirs.losses, theirs.draws, theirs.wins};
  }
  return results;
}

}  // namespace qiguan::ratings
