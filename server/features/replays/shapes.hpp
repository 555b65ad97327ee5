#pragma once

#include "server/archive/battle_table.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::replays {

void write_replay(rpc::JsonWriter& out, const archive::BattleRecord& battle);
void write_listed_replay(rpc::JsonWriter& out, const archive::BattleHead& head);

}  // namespace qiguan::replays
