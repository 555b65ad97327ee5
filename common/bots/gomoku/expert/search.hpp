#pragma once

#include <optional>

#include "common/bots/gomoku/expert/fours.hpp"
#include "common/bots/gomoku/expert/grid.hpp"
#include "common/bots/gomoku/expert/move_order.hpp"
#include "common/bots/search/best_lines.hpp"
#include "common/bots/search/table.hpp"
#include "common/bots/search/tree.hpp"

namespace qiguan::gomoku::expert {

// Principal-variation search from a grid's position, which it leaves as it was. It prunes hard, but reports a
// forced result only with proof. Its move codes are spots.
class Search {
 public:
  Search(Grid& grid, bots::Table& table) : grid_(grid), table_(table) {}

  // All the plies for a move so late that it is worth a look only if the others lose.
  static int root_reduction(int plies, int tried);
  bots::ScoredLine after(Spot spot, int plies, int alpha, int beta, bots::Meter& meter);

 private:
  struct Node {
    int ply;
    int depth;
    int alpha;
    int beta;
    bool expects_cut = false;

    bool is_principal() const { return beta - alpha > 1; }
    Node child(int cost) const {
      return {ply + 1, depth - cost, -beta, -alpha, !is_principal() && !expects_cut};
    }
    Node probe(int cost) const { return {ply + 1, depth - cost, -alpha - 1, -alpha, !expects_cut}; }
  };

  int search(Node node);
  int answer_four(Node node);
  int search_inner(Node node, bool threatened, Fours& fours);
  std::optional<int> verdict_without_moves(Node node, int estimate);
  int search_moves(Node node, Spot table_move, bool threatened, int best);
  int try_move(Node node, Spot spot, bool first, int cost, int reduction);
  int score_of(Spot spot, Node child);
  int cost_of(Spot spot, bool threatened) const;

  Grid& grid_;
  bots::Table& table_;
  bots::Meter* meter_ = nullptr;
  bots::BestLines lines_;
  History history_;
};

}  // namespace qiguan::gomoku::expert
