// What must hold of tournaments once a run is over.
#include <set>

#include <fmt/core.h>

#include "server/archive/battle_table.hpp"
#include "server/features/tournaments/rounds.hpp"
#include "server/features/tournaments/tournament_table.hpp"
#include "tests/sim/referee.hpp"

namespace qiguan::sim {
namespace {

std::int64_t count_actions(store::Sql& sql, const std::string& id, const std::string& action,
                           std::int64_t round, std::int64_t board = 0) {
  return sql
      .run(
          "SELECT COUNT(*) FROM tournament_actions WHERE tournament_id = ? AND action = ? AND round = ? AND "
          "board = ?",
          {id, action, round, board})
      .at(0)
      .number();
}

}  // namespace

void Referee::note_round_started(const std::string& tournament_id, int round) {
  world_.require(started_rounds_.emplace(tournament_id, round).second, [&] {
    return fmt::format("round {} of {} was started for two requests", round, tournament_id);
  });
}

void Referee::check_tournaments() {
  store::Sql& sql = stores_.database();
  std::set<std::pair<std::string, int>> unseen = started_rounds_;
  std::set<std::string> battle_ids;
  for (const std::string& id : first_column(sql.run("SELECT id FROM tournaments"))) {
    const tournaments::Tournament tournament = tournaments::find_tournament(sql, id).value();
    for (int round = 1; round <= tournament.round; ++round) {
      unseen.erase({id, round});
      world_.require(count_actions(sql, id, "start_round", round) == 1,
                     [&] { return fmt::format("round {} of {} did not start once", round, id); });
      int number = 0;
      for (const tournaments::Board& board : tournament.round_at(round).boards) {
        const std::string name = fmt::format("board {} of round {} of {}", ++number, round, id);
        battle_ids.insert(board.battle_id);
        world_.require(!board.is_pending() || board.aborted, [&] { return name + " never got a result"; });
        if (board.battle_id.empty() || count_actions(sql, id, "result", round, number) > 0) continue;
        const auto battle = archive::find_battle_head(sql, board.battle_id);
        world_.require(battle && tournaments::result_of(battle->outcome) == board.result &&
                           battle->players[0].id == board.player_ids[0],
                       [&] { return name + " does not have its battle's result"; });
        ++boards_settled_;
      }
    }
  }
  world_.require(unseen.empty(), [] { return "a round whose start was acknowledged is lost"; });
  for (const std::string& id : first_column(sql.run("SELECT battle_id FROM battle_fixtures")))
    world_.require(battle_ids.contains(id), [&] { return fmt::format("battle {} is on no board", id); });
}

}  // namespace qiguan::sim
