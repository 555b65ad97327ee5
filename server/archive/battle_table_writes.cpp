#include <algorithm>

#include "server/archive/battle_table.hpp"
#include "server/base/bot.hpp"

namespace qiguan::archive {
namespace {

// A record, with what the database has of its battle.
struct Change {
  const BattleRecord* record = nullptr;
  bool is_new = true;
  bool had_ended = false;
  std::int64_t saved_epoch = 0;
  std::int64_t saved_seq = 0;
  std::int64_t saved_plies = 0;

  const std::string& id() const { return record->head.id; }
};

// In the order of their ids, so that each statement works its way through neighbouring pages.
std::vector<Change> lock_saved(store::Sql& sql, std::span<const BattleRecord> records) {
  std::vector<Change> changes;
  changes.reserve(records.size());
  for (const BattleRecord& record : records) changes.emplace_back().record = &record;
  std::ranges::sort(changes, {}, &Change::id);
  store::Values ids;
  ids.reserve(changes.size());
  for (const Change& change : changes) ids.emplace_back(change.id());
  for (store::Row& row :
       sql.run_for_tuples("SELECT id, epoch, seq, plies, ended_at FROM battles WHERE id IN (", 1,
                          ")" + sql.for_update(), ids)) {
    Change& change = *std::ranges::lower_bound(changes, row.text(), {}, &Change::id);
    change.is_new = false;
    change.saved_epoch = row.number();
    change.saved_seq = row.number();
    change.saved_plies = row.number();
    change.had_ended = row.number() != 0;
  }
  return changes;
}

template <class... Cells>
void add_row(store::Values& rows, Cells&&... cells) {
  (rows.emplace_back(std::forward<Cells>(cells)), ...);
}

constexpr std::string_view kInsertBattles =
    "INSERT INTO battles (id, epoch, seq, undos0, undos1, plies, result, reason, ended_at, room_id, game, "
    "rule, start_fen, total_ms, increment_ms, move_ms, byoyomi_ms, rated, private, host_id, player0_id, "
    "player1_id, started_at) VALUES ";
constexpr std::size_t kBattleColumns = 23;
constexpr std::size_t kProgressColumns = 6;
constexpr std::size_t kSnapshotColumns = 7;
// An INSERT is the one way to change many rows in one statement that all the databases have. As the rows are
// there, the blanks are never stored.
constexpr std::string_view kProgressTuple = "(?,?,?,?,?,?,'','',0,'','','','',0,0,0,0,0,0,'','','',0)";

void add_progress(store::Values& rows, const BattleHead& head) {
  add_row(rows, head.id, head.epoch, head.seq, std::int64_t{head.undos[0]}, std::int64_t{head.undos[1]},
          static_cast<std::int64_t>(head.plies));
}

void add_battle_row(store::Values& rows, const BattleHead& head) {
  const Terms& terms = head.terms;
  add_progress(rows, head);
  add_row(rows, std::string(game::name_of(head.outcome.result)),
          std::string(game::name_of(head.outcome.reason)), head.ended_at);
  add_row(rows, head.room_id, terms.game, terms.rule, terms.start_fen, terms.clock.total_ms,
          terms.clock.increment_ms, terms.clock.move_ms, terms.clock.byoyomi_ms, std::int64_t{terms.rated},
          std::int64_t{terms.is_private}, head.host_id, head.players[0].id, head.players[1].id,
          head.started_at);
}

}  // namespace

std::vector<BattleHead> save_battles(store::Sql& sql, std::span<const BattleRecord> records) {
  store::Values new_battles;
  store::Values running_battles;
  store::Values ended_battles;
  store::Values snapshots;
  store::Values history;
  store::Values fixtures;
  store::Values openings;
  std::vector<BattleHead> ended;
  std::size_t plies = 0;
  for (const BattleRecord& record : records) plies += record.snapshots.size();
  snapshots.reserve(plies * kSnapshotColumns);
  running_battles.reserve(records.size() * kProgressColumns);
  for (const Change& change : lock_saved(sql, records)) {
    const BattleRecord& record = *change.record;
    const BattleHead& head = record.head;
    const bool is_new = change.is_new;
    if (is_new && record.is_progress) continue;
    if (change.had_ended ||
        std::pair(head.epoch, head.seq) <= std::pair(change.saved_epoch, change.saved_seq))
      continue;

    if (is_new || head.outcome.over()) {
      add_battle_row(is_new ? new_battles : ended_battles, head);
      if (!head.terms.opening.empty())
        add_row(openings, head.id, head.terms.opening, std::int64_t{head.sides_swapped});
    } else {
      add_progress(running_battles, head);
    }
    if (const auto& fixture = head.fixture; fixture && is_new) {
      add_row(fixtures, head.id, fixture->tournament_id, std::int64_t{fixture->round},
              std::int64_t{fixture->board}, fixture->no_show_ms, fixture->delay_ms);
    }
    auto ply = static_cast<std::int64_t>(record.first_ply());
    if (ply < change.saved_plies)
      sql.run("DELETE FROM snapshots WHERE battle_id = ? AND ply >= ?", {head.id, ply});
    for (const Snapshot& snapshot : record.snapshots) {
      add_row(snapshots, head.id, ply++, snapshot.move, snapshot.notation, snapshot.fen,
              snapshot.clocks_ms[0], snapshot.clocks_ms[1]);
    }
    if (!head.outcome.over()) continue;
    ended.push_back(head);
    if (head.aborted_by_admin) sql.run("REPLACE INTO admin_aborts (battle_id) VALUES (?)", {head.id});
    for (const User& player : head.players) {
      if (!is_bot(player)) add_row(history, player.id, head.ended_at, head.id);
    }
  }
  // A row that was not there could not be locked, so this fails if another node has added it since.
  sql.run_for_tuples(kInsertBattles, kBattleColumns, "", new_battles);
  sql.run_for_tuples(
      kInsertBattles, kBattleColumns,
      sql.or_update("id", {"epoch", "seq", "undos0", "undos1", "plies", "result", "reason", "ended_at"}),
      ended_battles);
  sql.run_for_tuples(kInsertBattles, kProgressTuple,
                     sql.or_update("id", {"epoch", "seq", "undos0", "undos1", "plies"}), running_battles);
  sql.run_for_tuples(
      "INSERT INTO snapshots (battle_id, ply, move, notation, fen, clock0_ms, clock1_ms) VALUES ",
      kSnapshotColumns, "", snapshots);
  sql.run_for_tuples("INSERT INTO history (user_id, ended_at, battle_id) VALUES ", 3, "", history);
  sql.run_for_tuples(
      "INSERT INTO battle_fixtures (battle_id, tournament_id, round, board, no_show_ms, delay_ms) VALUES ", 6,
      "", fixtures);
  sql.run_for_tuples("INSERT INTO battle_openings (battle_id, opening, swapped) VALUES ", 3,
                     sql.or_update("battle_id", {"swapped"}), openings);
  return ended;
}

std::string share_battle(store::Sql& sql, const std::string& battle_id, const std::string& unused_code) {
  sql.run("INSERT INTO shares (battle_id, code) VALUES (?, ?)" + sql.or_update("battle_id", {"battle_id"}),
          {battle_id, unused_code});
  return sql.run("SELECT code FROM shares WHERE battle_id = ?", {battle_id}).at(0).text();
}

}  // namespace qiguan::archive
