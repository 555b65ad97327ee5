#include "common/bots/bots.hpp"

#include <algorithm>
#include <stdexcept>

#include "common/bots/gomoku/opening.hpp"
#include "common/bots/players.hpp"
#include "common/catalog.hpp"

namespace qiguan::bots {
namespace {

std::unique_ptr<Tree> tree_for(Situation situation, Table& table) {
  const Player& player = player_of(situation.game);
  const game::Kind& kind = *game::kind_named(player.game);
  if (situation.rule.empty()) situation.rule = kind.rules.front();
  if (situation.start.empty()) situation.start = kind.standard_fen;
  if (std::ranges::count(kind.rules, situation.rule) == 0) {
    throw std::invalid_argument("There is no such rule in " + situation.game + ".");
  }
  if (situation.moves.size() > kMaxMoves) {
    throw std::invalid_argument("A game may have at most " + std::to_string(kMaxMoves) + " moves.");
  }
  return player.grow_tree(situation, table);
}

}  // namespace

Analysis choose_move(const Situation& situation, int level, std::uint64_t seed, const Budget& budget) {
  if (level < kWeakestLevel || level > kStrongestLevel)
    throw std::invalid_argument("A level is from 1 to 8.");
  Style style = player_of(situation.game).levels[level - kWeakestLevel];
  if (!situation.opening.empty()) {
    const Budget share{.nodes = std::min(style.nodes, budget.nodes), .should_stop = budget.should_stop};
    return gomoku::play_under_opening(situation, seed, share, [&](const Situation& plain) {
      return choose_move(plain, level, seed + situation.moves.size(), budget);
    });
  }
  const std::uint64_t nodes =
      std::min({style.nodes, budget.nodes, kDefaultTableBytes / sizeof(Table::Entry)});
  Table table(style.depth == 0 ? 0 : nodes * sizeof(Table::Entry));
  const std::unique_ptr<Tree> tree = tree_for(situation, table);
  if (tree->root_moves().size() == 1) style.depth = std::min(style.depth, 1);
  // One seed can serve a whole game.
  const std::uint64_t move_seed = seed + 0x9E3779B97F4A7C15 * situation.moves.size();
  return deepen(*tree, style, move_seed, budget);
}

struct Analyst::Memory {
  Table table;
  std::string rules;  // under which the table's scores hold
};

Analyst::Analyst(std::size_t table_bytes) : memory_(std::make_unique<Memory>(Memory{Table(table_bytes)})) {}
Analyst::~Analyst() = default;

Analysis Analyst::analyse(const Situation& situation, const Budget& budget) {
  if (!situation.opening.empty()) {
    return gomoku::play_under_opening(situation, 0, budget,
                                      [&](const Situation& plain) { return analyse(plain, budget); });
  }
  const std::string rules = situation.game + ' ' + situation.rule;
  if (!memory_->rules.empty() && memory_->rules != rules) memory_->table.clear();
  memory_->rules = rules;
  memory_->table.start_search();
  return deepen(*tree_for(situation, memory_->table), {}, 0, budget);
}

void validate(const Situation& situation) {
  if (!situation.opening.empty()) {
    choose_move(situation, kWeakestLevel, 0, {.nodes = 1});
    return;
  }
  Table unused(0);
  tree_for(situation, unused);
}

}  // namespace qiguan::bots
