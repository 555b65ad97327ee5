// What must hold once a run is over.
#include <fmt/core.h>

#include "server/archive/battle_table.hpp"
#include "server/features/ratings/stats_table.hpp"
#include "tests/sim/referee.hpp"

namespace qiguan::sim {

void Referee::check_archive() {
  std::map<std::string, Result> archived;
  for (const std::string& id : first_column(stores_.database().run("SELECT id FROM battles"))) {
    const archive::BattleRecord record = archive::find_battle(stores_.database(), id).value();
    const game::Outcome outcome = record.head.outcome;
    world_.require(outcome.over(), [&] { return fmt::format("battle {} never ended", id); });
    Result& result =
        archived[id] = {{id}, fmt::format("{} {}", name_of(outcome.result), name_of(outcome.reason))};
    rooms::CopyableGame game(record.head.terms);
    for (const archive::Snapshot& snapshot : record.snapshots) {
      const bool legal = !game->objection(snapshot.move);
      if (legal) game->play(snapshot.move);
      world_.require(legal && game->fen() == snapshot.fen,
                     [&] { return fmt::format("the archive of battle {} is no game", id); });
      result.history.moves.push_back(snapshot.move);
    }
    world_.require(record.snapshots.size() == record.head.plies,
                   [&] { return fmt::format("the archive of battle {} has gaps", id); });
  }
  if (allowances_.lost_moves) return;

  for (const Acknowledged& told : acknowledged_) {
    const std::vector<std::string>& moves = archived[told.battle_id].history.moves;
    const bool stands = told.ply < moves.size() && moves[told.ply] == told.move;
    world_.require(stands || undo_seqs_[{told.battle_id, told.ply}] > told.seq, [&] {
      return fmt::format("the acknowledged move {} at ply {} of battle {} is lost", told.move, told.ply,
                         told.battle_id);
    });
  }
  for (const auto& entry : results_) {
    const Result& kept = archived[entry.first];
    world_.require(kept.history == entry.second.history && kept.outcome == entry.second.outcome, [&] {
      return fmt::format("the archive of battle {} is not what its players saw", entry.first);
    });
  }
}

void Referee::check_settlements() {
  store::Sql& sql = stores_.database();
  std::map<std::string, std::pair<std::int64_t, std::int64_t>> due;  // battles and points, by user
  for (const std::string& id : first_column(sql.run(
           "SELECT id FROM battles WHERE result <> '*' AND reason NOT IN ('forfeit', 'adjudication')"))) {
    const archive::BattleHead head = archive::find_battle_head(sql, id).value();
    world_.require(head.ratings.has_value() == (head.terms.rated && head.plies >= 2),
                   [&] { return fmt::format("battle {} was not settled as it should be", id); });
    for (const int seat : {0, 1}) {
      ++due[head.players[seat].id].first;
      if (head.ratings) due[head.players[seat].id].second += (*head.ratings)[seat].change;
    }
  }
  for (const std::string& user_id : first_column(sql.run("SELECT id FROM users"))) {
    std::pair<std::int64_t, std::int64_t> counted;
    for (const auto& [key, stats] : ratings::find_stats(sql, {user_id})) {
      counted.first += stats.wins + stats.losses + stats.draws;
      counted.second += stats.points() - ratings::Stats().points();
    }
    world_.require(counted == due[user_id],
                   [&] { return user_id + "'s battles were not each settled once"; });
  }
}

void Referee::check_nothing_is_left() {
  for (const std::string table : {"rooms", "room_log", "seats", "listings", "backlog", "roster"}) {
    world_.require(stores_.live()->run("SELECT 1 FROM " + table).empty(),
                   [&] { return "the live store still has " + table; });
  }
}

}  // namespace qiguan::sim
