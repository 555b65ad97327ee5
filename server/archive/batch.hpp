#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/store/battle_table.hpp"

namespace qiguan::archive {

struct SavedBatch {
  std::vector<store::BattleHead> settled;       // the battles that it ended
  std::map<std::string, std::string> rejected;  // the database's words, by battle
};

// Saves and settles the battles, but for any that the database rejects while it takes other writes. Needs a
// transaction, and throws Unavailable if the database itself fails.
SavedBatch save_batch(store::Sql& sql, std::span<const store::BattleRecord> records);

}  // namespace qiguan::archive
