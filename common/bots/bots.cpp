#include "common/bots/bots.hpp"

#include <algorithm>
#include <random>
#include <stdexcept>

#include "common/bots/gomoku/opening.hpp"
#include "common/bots/players.hpp"
#include "common/catalog.hpp"

namespace qiguan::bots {
namespace {

constexpr int kFirstExpertLevel = 7;

TreeMaker expert_of(const Player& player) {
  return player.expert != nullptr ? player.expert() : player.grow_tree;
}

std::unique_ptr<Tree> tree_for(Situation situation, Table& table, const TreeMaker& make_tree) {
  const game::Kind& kind = *game::kind_named(situation.game);
  if (situation.rule.empty()) situation.rule = kind.rules.front();
  if (situation.start.empty()) situation.start = kind.standard_fen;
  if (std::ranges::count(kind.rules, situation.rule) == 0) {
    throw std::invalid_argument("There is no such rule in " + situation.game + ".");
  }
  if (situation.moves.size() > kMaxMoves) {
    throw std::invalid_argument("A game may have at most " + std::to_string(kMaxMoves) + " moves.");
  }
  return make_tree(situation, table);
}

// Keeps the search to one move of the book, which a higher level knows more of.
Budget within_book(const Player& player, const Situation& situation, int level, std::uint64_t seed,
                   Budget budget) {
  const bool from_start =
      situation.start.empty() || situation.start == game::kind_named(player.game)->standard_fen;
  if (player.book == nullptr || !from_start || budget.considers || std::ssize(situation.moves) >= 2 * level)
    return budget;
  const std::vector<std::string> moves = player.book(situation.moves);
  if (moves.empty()) return budget;
  budget.considers = [chosen = moves[std::mt19937_64(seed)() % moves.size()]](const std::string& move) {
    return move == chosen;
  };
  return budget;
}

}  // namespace

Analysis choose_move(const Situation& situation, int level, std::uint64_t seed, const Budget& budget) {
  if (level < kWeakestLevel || level > kStrongestLevel)
    throw std::invalid_argument("A level is from 1 to 8.");
  const Player& player = player_of(situation.game);
  Style style = player.levels[level - kWeakestLevel];
  if (!situation.opening.empty()) {
    const Budget share{.nodes = std::min(style.nodes, budget.nodes), .should_stop = budget.should_stop};
    return gomoku::play_under_opening(situation, seed, share, [&](const Situation& plain) {
      return choose_move(plain, level, seed + situation.moves.size(), budget);
    });
  }
  const std::uint64_t nodes =
      std::min({style.nodes, budget.nodes, kDefaultTableBytes / sizeof(Table::Entry)});
  Table table(style.depth == 0 ? 0 : nodes * sizeof(Table::Entry));
  const std::unique_ptr<Tree> tree =
      tree_for(situation, table, level >= kFirstExpertLevel ? expert_of(player) : player.grow_tree);
  if (tree->root_moves().size() == 1) style.depth = std::min(style.depth, 1);
  // One seed can serve a whole game.
  const std::uint64_t move_seed = seed + 0x9E3779B97F4A7C15 * situation.moves.size();
  return deepen(*tree, style, move_seed, within_book(player, situation, level, move_seed, budget));
}

struct Analyst::Memory {
  std::shared_ptr<Table> table;
  bool owns_table = true;
  std::string rules;  // under which what was found holds
  TreeMaker make_tree;
};

Analyst::Analyst(std::size_t table_bytes) : memory_(std::make_unique<Memory>()) {
  memory_->table = std::make_shared<Table>(table_bytes);
}
Analyst::~Analyst() = default;

std::unique_ptr<Analyst> Analyst::make_helper() const {
  auto helper = std::make_unique<Analyst>(0);
  helper->memory_->table = memory_->table;
  helper->memory_->owns_table = false;
  return helper;
}

Analysis Analyst::analyse(const Situation& situation, const Budget& budget) {
  if (!situation.opening.empty()) {
    return gomoku::play_under_opening(situation, 0, budget,
                                      [&](const Situation& plain) { return analyse(plain, budget); });
  }
  const std::string rules = situation.game + ' ' + situation.rule;
  if (memory_->rules != rules) {
    memory_->make_tree = expert_of(player_of(situation.game));
    if (memory_->owns_table && !memory_->rules.empty()) memory_->table->clear();
    memory_->rules = rules;
  }
  if (memory_->owns_table) memory_->table->start_search();
  return deepen(*tree_for(situation, *memory_->table, memory_->make_tree), {}, 0, budget);
}

void validate(const Situation& situation) {
  if (!situation.opening.empty()) {
    choose_move(situation, kWeakestLevel, 0, {.nodes = 1});
    return;
  }
  Table unused(0);
  tree_for(situation, unused, player_of(situation.game).grow_tree);
}

}  // namespace qiguan::bots
