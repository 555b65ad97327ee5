#pragma once

#include "common/game/game.hpp"

namespace qiguan::xiangqi {

// Xiangqi behind the interface that rooms use.
game::Kind game_kind();

}  // namespace qiguan::xiangqi
