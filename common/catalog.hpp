#pragma once

#include <span>
#include <string_view>

#include "common/game/game.hpp"

namespace qiguan::game {

// Every game that can be played.
std::span<const Kind> kinds();
// Null for an unknown name.
const Kind* kind_named(std::string_view name);

}  // namespace qiguan::game
