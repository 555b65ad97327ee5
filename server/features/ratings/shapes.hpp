#pragma once

#include "server/archive/battle_table.hpp"
#include "server/features/ratings/stats_table.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::ratings {

// Adds `ratings`.
void write_ratings(rpc::JsonWriter& out, const archive::BattleHead& battle);
void write_standing(rpc::JsonWriter& out, const Standing& standing);

}  // namespace qiguan::ratings
