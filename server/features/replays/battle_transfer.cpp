#include "server/features/replays/battle_transfer.hpp"

#include "server/base/bot.hpp"
#include "server/features/accounts/account_table.hpp"
#include "server/features/ratings/settlement.hpp"

namespace qiguan::replays {
namespace {

// One statement for any number of battles. Only as a join does MariaDB find them by an index.
void replace_player(store::Sql& sql, int seat, const std::string& guest_id, const std::string& account_id) {
  const std::string own = "player" + std::to_string(seat) + "_id";
  const std::string other = "player" + std::to_string(1 - seat) + "_id";
  const std::string head =
      sql.dialect() == store::Sql::Dialect::mysql
          ? "UPDATE history JOIN battles ON id = battle_id SET " + own + " = ? WHERE user_id = ?"
          : "UPDATE battles SET " + own +
                " = ? WHERE id IN (SELECT battle_id FROM history WHERE user_id = ?)";
  sql.run(head + " AND " + own + " = ? AND " + other + " <> ?", {account_id, guest_id, guest_id, account_id});
}

}  // namespace

void transfer_battles(store::Sql& sql, const std::string& guest_id, const std::string& account_id) {
  if (!accounts::has_played(sql, guest_id)) return;
  const ratings::StatsMap before = ratings::lock_stats(sql, {guest_id, account_id});
  ratings::StatsMap after = before;
  store::Values history;
  for (store::Row& row : sql.run("SELECT h.ended_at, id, game, result, player0_id, player1_id FROM history h "
                                 "JOIN battles ON id = battle_id WHERE user_id = ?" +
                                     sql.for_update(),
                                 {guest_id})) {
    const Ms ended_at = row.number();
    const std::string battle_id = row.text();
    const std::string game_name = row.text();
    const game::Result result = game::result_named(row.text()).value();
    const std::array players{row.text(), row.text()};
    const int seat = players[0] == guest_id ? 0 : 1;
    const bool moves = players[1 - seat] != account_id;
    history.insert(history.end(), {moves ? account_id : guest_id, ended_at, battle_id});
    if (!moves || result == game::Result::ongoing || is_bot(players[1 - seat])) continue;
    ratings::count_result(after[{guest_id, game_name}], result, seat, -1);
    ratings::count_result(after[{account_id, game_name}], result, seat, +1);
  }
  for (const int seat : {0, 1}) replace_player(sql, seat, guest_id, account_id);
  sql.run("DELETE FROM history WHERE user_id = ?", {guest_id});
  sql.run_for_tuples("INSERT INTO history (user_id, ended_at, battle_id) VALUES ", 3, "", history);
  ratings::save_stats(sql, before, after);
}

}  // namespace qiguan::replays
