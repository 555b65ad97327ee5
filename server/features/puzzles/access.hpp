#pragma once

#include <string>

#include "server/features/puzzles/set_table.hpp"

// Who may see what. Both throw Refusal, as if there were no such thing.

namespace qiguan::puzzles {

// For its owner, and the members of the clubs that have it as homework.
PuzzleSet get_visible_set(store::Sql& sql, const std::string& set_id, const std::string& user_id);
// One of the stock, of such a set, or of the user's own mistakes.
MadePuzzle get_visible_puzzle(store::Sql& sql, const PuzzleId& id, const std::string& user_id);

}  // namespace qiguan::puzzles
