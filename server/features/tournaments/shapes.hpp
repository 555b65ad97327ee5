#pragma once

#include <span>
#include <string>

#include "server/features/tournaments/action_table.hpp"
#include "server/features/tournaments/list_table.hpp"
#include "server/features/tournaments/ranking.hpp"
#include "server/rpc/json_writer.hpp"

// Each function adds the fields that its comment names to the object that is open. `now_ms` is by the wall
// clock.

namespace qiguan::tournaments {

// `tournament`
void add_tournament(rpc::JsonWriter& out, const Summary& tournament, Ms now_ms);
// `tournaments` and `cursor`
void add_list(rpc::JsonWriter& out, const Page<Listed>& page, Ms now_ms);
// `results`, of the latest round
void add_results(rpc::JsonWriter& out, const Tournament& tournament);
// `me`
void add_own_entry(rpc::JsonWriter& out, const State& state, const std::string& user_id);
// `players`
void add_entries(rpc::JsonWriter& out, const State& state);
// `round` and `version`. The number after the latest round is that of the draft, which must be there.
void add_round(rpc::JsonWriter& out, const State& state, int number);
// `standings`, `teams` and `version`
void add_standings(rpc::JsonWriter& out, const State& state, std::span<const tournament::Standing> standings,
                   bool with_crosstable);
// `actions` and `cursor`
void add_recorded_actions(rpc::JsonWriter& out, const Page<RecordedAction>& page);

}  // namespace qiguan::tournaments
