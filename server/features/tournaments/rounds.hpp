#pragma once

#include <string>
#include <vector>

#include "common/game/outcome.hpp"
#include "server/features/tournaments/change.hpp"

// Rounds from their start on.

namespace qiguan::tournaments {

// Every board has the ids of its room and battle. One that lacks a player loses them, and is forfeited at
// once.
void start_round(Change& change, Round round);

// An arbiter's word, which overrides any result.
void rule_on_board(Change& change, BoardNumber number, Result result, bool forfeit);
// What the board's battle came to, unless it has a result already.
void settle_board(Change& change, BoardNumber number, game::Outcome outcome);
// For a board whose room never opened, as players were not to be had.
void forfeit_board(Change& change, BoardNumber number, std::array<bool, 2> absent);

// `pending` for a battle that runs or was aborted.
Result result_of(game::Outcome outcome);
// How the battle of a board that has a result, or whose tournament was cancelled, is to end.
game::Outcome outcome_of(const Board& board);

}  // namespace qiguan::tournaments
