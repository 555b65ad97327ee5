#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/bots/bots.hpp"
#include "common/bots/search/deepen.hpp"
#include "common/bots/search/table.hpp"

namespace qiguan::bots {

// Makes the trees of one search after another, and may carry what one has learnt to the next.
using TreeMaker = std::function<std::unique_ptr<Tree>(const Situation& situation, Table& table)>;

// How the computer plays one game.
struct Player {
  std::string_view game;
  std::unique_ptr<Tree> (*grow_tree)(const Situation& situation, Table& table);
  std::array<Style, kStrongestLevel> levels;
  // For analysis and the two top levels, if the game has stronger trees than those of `grow_tree`.
  TreeMaker (*expert)() = nullptr;
  // The well-known moves after these from the standard start, if the game has an opening book.
  std::vector<std::string> (*book)(std::span<const std::string> played) = nullptr;
};

// Throws std::invalid_argument for a game that it does not play.
const Player& player_of(std::string_view game);

}  // namespace qiguan::bots
