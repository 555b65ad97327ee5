#include "common/bots/players.hpp"

#include <algorithm>
#include <stdexcept>

#include "common/bots/gomoku/expert/tree.hpp"
#include "common/bots/gomoku/tree.hpp"
#include "common/bots/jieqi/tree.hpp"
#include "common/bots/xiangqi/book.hpp"
#include "common/bots/xiangqi/knowledge.hpp"
#include "common/bots/xiangqi/tree.hpp"

namespace qiguan::bots {
namespace {

constexpr std::uint64_t kMostNodesAMove = 20'000'000;

TreeMaker xiangqi_expert() {
  return [knowledge = std::make_shared<xiangqi::Knowledge>(xiangqi::trained_network())](
             const Situation& situation, Table& table) {
    return xiangqi::grow_tree_with(situation, table, knowledge);
  };
}

constexpr std::array<Player, 3> kPlayers = {{
    {"xiangqi",
     [](const Situation& situation, Table& table) { return xiangqi::grow_tree(situation, table); },
     {{{.depth = 0, .whim = 300},
       {.depth = 1, .nodes = 1'000, .whim = 220},
       {.depth = 2, .nodes = 2'000, .whim = 130},
       {.depth = 3, .nodes = 3'000, .whim = 70},
       {.depth = 5, .nodes = 3'000, .whim = 55},
       {.nodes = 8'000, .whim = 25, .opening_whim = 40},
       {.nodes = 40'000, .opening_whim = 30},
       {.nodes = kMostNodesAMove, .opening_whim = 25}}},
     xiangqi_expert,
     xiangqi::book_moves},
    {"gomoku",
     [](const Situation& situation, Table& table) { return gomoku::grow_tree(situation, table); },
     {{{.depth = 0, .whim = 170},
       {.depth = 0, .whim = 90},
       {.depth = 1, .nodes = 1'000, .whim = 150},
       {.depth = 2, .nodes = 2'000, .whim = 80},
       {.depth = 4, .nodes = 4'000, .whim = 50, .opening_whim = 80},
       {.nodes = 12'000, .whim = 10, .opening_whim = 80},
       {.nodes = 50'000, .opening_whim = 80},
       {.nodes = kMostNodesAMove, .opening_whim = 80}}},
     [] { return TreeMaker(gomoku::expert::grow_tree); }},
    {"jieqi",
     jieqi::grow_tree,
     {{{.depth = 0, .whim = 400},
       {.depth = 1, .nodes = 3'000, .whim = 300},
       {.depth = 1, .nodes = 3'000, .whim = 150},
       {.depth = 2, .nodes = 10'000, .whim = 90},
       {.depth = 3, .nodes = 20'000, .whim = 50},
       {.nodes = 40'000, .whim = 25, .opening_whim = 40},
       {.nodes = 150'000, .opening_whim = 30},
       {.nodes = kMostNodesAMove, .opening_whim = 25}}}},
}};

}  // namespace

const Player& player_of(std::string_view game) {
  const auto* player = std::ranges::find(kPlayers, game, &Player::game);
  if (player == kPlayers.end())
    throw std::invalid_argument("The computer plays xiangqi, gomoku and jieqi only.");
  return *player;
}

}  // namespace qiguan::bots
