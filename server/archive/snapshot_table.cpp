#include "server/archive/snapshot_table.hpp"

#include <algorithm>
#include <stdexcept>

#include <spdlog/spdlog.h>

#include "server/archive/snapshot_codec.hpp"
#include "server/store/paging.hpp"

namespace qiguan::archive {
namespace {

// A battle's snapshots that are not packed yet.
struct SnapshotRows {
  std::vector<Snapshot> snapshots;
  bool has_gap = false;
};

SnapshotRows read_rows(store::Sql& sql, const std::string& battle_id) {
  SnapshotRows rows;
  for (store::Row& row : sql.run("SELECT ply, move, notation, fen, clock0_ms, clock1_ms FROM snapshots "
                                 "WHERE battle_id = ? ORDER BY ply",
                                 {battle_id})) {
    if (row.number() != std::ssize(rows.snapshots)) rows.has_gap = true;
    Snapshot& snapshot = rows.snapshots.emplace_back();
    snapshot.move = row.text();
    snapshot.notation = row.text();
    snapshot.fen = row.text();
    for (Ms& clock : snapshot.clocks_ms) clock = row.number();
  }
  return rows;
}

std::map<std::string, std::string> packs_by_battle(store::Sql& sql, const store::Values& battle_ids) {
  std::map<std::string, std::string> packs;
  for (store::Row& row : sql.run_for_tuples(
           "SELECT battle_id, packed FROM packed_snapshots WHERE battle_id IN (", "?", ")", battle_ids)) {
    std::string& packed = packs[row.text()];
    packed = row.text();
  }
  return packs;
}

}  // namespace

std::vector<Snapshot> snapshots_of(store::Sql& sql, const std::string& battle_id) {
  std::vector<Snapshot> snapshots = read_rows(sql, battle_id).snapshots;
  if (!snapshots.empty()) return snapshots;
  const auto packed =
      store::only_text(sql.run("SELECT packed FROM packed_snapshots WHERE battle_id = ?", {battle_id}));
  return packed ? unpack_snapshots(*packed) : std::vector<Snapshot>();
}

std::map<std::string, std::vector<std::string>> first_moves_of(store::Sql& sql,
                                                               const std::vector<std::string>& battle_ids,
                                                               std::size_t plies) {
  store::Values ids(battle_ids.begin(), battle_ids.end());
  std::map<std::string, std::vector<std::string>> moves;
  for (store::Row& row :
       sql.run_for_tuples("SELECT battle_id, move FROM snapshots WHERE battle_id IN (", "?",
                          ") AND ply < " + std::to_string(plies) + " ORDER BY battle_id, ply", ids)) {
    std::vector<std::string>& own = moves[row.text()];
    own.push_back(row.text());
  }
  std::erase_if(ids, [&](const store::Value& id) { return moves.contains(std::get<std::string>(id)); });
  for (const auto& [battle_id, packed] : packs_by_battle(sql, ids))
    moves[battle_id] = unpack_first_moves(packed, plies);
  return moves;
}

// The table of rows is its own list of what is left, whoever wrote them and however late.
PackBatch prepare_packs(store::Sql& sql, const std::string& cursor, std::size_t limit) {
  const std::vector<std::string> battle_ids =
      store::first_column(sql.run("SELECT battle_id FROM snapshots" + store::paged_by(sql, "PRIMARY") +
                                      " WHERE battle_id > ? AND ply = 0 ORDER BY battle_id LIMIT ?",
                                  {cursor, static_cast<std::int64_t>(limit)}));
  PackBatch batch;
  if (battle_ids.size() == limit) batch.next_cursor = battle_ids.back();
  for (const std::string& battle_id : ended_battles_among(sql, battle_ids)) {
    const SnapshotRows rows = read_rows(sql, battle_id);
    // There are none if another node has packed them meanwhile.
    if (rows.snapshots.empty() || rows.has_gap) continue;
    try {
      std::string packed = pack_snapshots(rows.snapshots);
      batch.packs.push_back({battle_id, std::move(packed)});
    } catch (const std::runtime_error& error) {
      spdlog::warn("Battle {} stays unpacked: {}", battle_id, error.what());
    }
  }
  return batch;
}

void save_packs(store::Sql& sql, std::span<const Pack> packs) {
  store::Values ids;
  for (const Pack& pack : packs) ids.emplace_back(pack.battle_id);
  // A battle may have been erased since it was read.
  const std::vector<std::string> present = store::first_column(
      sql.run_for_tuples("SELECT id FROM battles WHERE id IN (", "?", ")" + sql.for_update(), ids));
  std::map<std::string, std::string> written;
  store::Values rows;
  for (const Pack& pack : packs) {
    if (std::ranges::count(present, pack.battle_id) == 0) continue;
    written.emplace(pack.battle_id, pack.packed);
    rows.emplace_back(pack.battle_id);
    rows.emplace_back(pack.packed);
  }
  const bool is_sqlite = sql.dialect() == store::Sql::Dialect::sqlite;  // which would keep the bytes as text
  sql.run_for_tuples("INSERT INTO packed_snapshots (battle_id, packed) VALUES ",
                     is_sqlite ? "(?,CAST(? AS BLOB))" : "(?,?)", sql.or_update("battle_id", {"packed"}),
                     rows);
  if (packs_by_battle(sql, ids) != written)
    throw std::runtime_error("the database does not give packed snapshots back as they were written");
  sql.run_for_tuples("DELETE FROM snapshots WHERE battle_id IN (", "?", ")", ids);
}

}  // namespace qiguan::archive
