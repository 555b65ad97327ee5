#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "common/bots/bots.hpp"
#include "common/bots/search/deepen.hpp"
#include "common/bots/search/table.hpp"

namespace qiguan::bots {

// How the computer plays one game.
struct Player {
  std::string_view game;
  std::unique_ptr<Tree> (*grow_tree)(const Situation& situation, Table& table);
  std::array<Style, kStrongestLevel> levels;
};

// Throws std::invalid_argument for a game that it does not play.
const Player& player_of(std::string_view game);

}  // namespace qiguan::bots
