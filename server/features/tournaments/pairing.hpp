#pragma once

#include <string>

#include "server/features/tournaments/change.hpp"

// The next round, until it starts. These throw Refusal.

namespace qiguan::tournaments {

void require_between_rounds(const Summary& tournament);
// Takes up to a second, so keep it off the loop.
Round pair_next_round(const Tournament& tournament);
// What a refusal of that says about the tournament, if anything.
Stall stall_of(const Refusal& refusal);

// Two players of the draft change places.
void amend_draft(Change& change, const std::string& one_id, const std::string& other_id);

}  // namespace qiguan::tournaments
