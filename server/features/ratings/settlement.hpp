#pragma once

#include <vector>

#include "server/archive/battle_table.hpp"

namespace qiguan::ratings {

// Counts the results, rates the battles that rate, and fills in their `ratings`. Call it in the transaction
// in which the database learns that they ended: then each settles exactly once.
void settle(store::Sql& sql, std::vector<archive::BattleHead>& ended);

}  // namespace qiguan::ratings
