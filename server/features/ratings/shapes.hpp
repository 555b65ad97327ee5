#pragma once

#include "server/archive/battle_table.hpp"
#include "server/features/ratings/ranking_table.hpp"
#include "server/features/ratings/results.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::ratings {

// Adds `ratings`.
void write_ratings(rpc::JsonWriter& out, const archive::BattleHead& battle);
// While `guarded`, a provisional player holds no title.
void write_standing(rpc::JsonWriter& out, const Standing& standing, bool guarded);
void write_results(rpc::JsonWriter& out, const Results& results);

}  // namespace qiguan::ratings
