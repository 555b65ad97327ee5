#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "server/archive/battle_table.hpp"

namespace qiguan::archive {

// Gets the battles that a transaction ends, and may fill in their ratings.
using Settle = std::function<void(store::Sql&, std::vector<BattleHead>& ended)>;

struct SavedBatch {
  std::vector<BattleHead> settled;              // the battles that it ended
  std::map<std::string, std::string> rejected;  // the database's words, by battle
};

// Saves and settles the battles, but for any that the database rejects while it takes other writes. Needs a
// transaction, and throws Unavailable if the database itself fails.
SavedBatch save_batch(store::Sql& sql, std::span<const BattleRecord> records,
                      std::span<const Settle> settlers);

}  // namespace qiguan::archive
