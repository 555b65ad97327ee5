#pragma once

#include <vector>

#include "common/game/game.hpp"

namespace qiguan::gomoku {

// Each starts a game that goes through its opening rule, and then on as an ordinary one.
std::vector<game::Opening> openings();

}  // namespace qiguan::gomoku
