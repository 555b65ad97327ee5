#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/archive/battle_table.hpp"

// A battle's snapshots are a row each while it runs, and are packed into one row some time after its end. One
// transaction adds that row and deletes the others. So a reader who looks for the rows first, and failing
// those for the pack, gets all the snapshots without a lock.

namespace qiguan::archive {

std::vector<Snapshot> snapshots_of(store::Sql& sql, const std::string& battle_id);
// By battle, the moves of its first plies. Battles without any are left out.
std::map<std::string, std::vector<std::string>> first_moves_of(store::Sql& sql,
                                                               const std::vector<std::string>& battle_ids,
                                                               std::size_t plies);

struct Pack {
  std::string battle_id;
  std::string packed;
};

struct PackBatch {
  std::vector<Pack> packs;
  std::string next_cursor;  // empty after the last battle
};

// Looks at the next `limit` battles that have rows, and packs the ended ones in memory. The first cursor is
// empty. A battle that lacks some plies keeps its rows.
PackBatch prepare_packs(store::Sql& sql, const std::string& cursor, std::size_t limit);
// Puts them in place of their battles' rows. Repeats do no harm. Needs a transaction.
void save_packs(store::Sql& sql, std::span<const Pack> packs);

}  // namespace qiguan::archive
