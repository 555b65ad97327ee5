#pragma once

#include "common/game/game.hpp"

namespace qiguan::gomoku {

// Gomoku behind the interface that rooms use.
game::Kind game_kind();

}  // namespace qiguan::gomoku
