#pragma once

#include "common/game/game.hpp"

namespace qiguan::jieqi {

game::Kind game_kind();

}  // namespace qiguan::jieqi
