#pragma once

#include <optional>

#include "common/bots/gomoku/field.hpp"
#include "common/bots/search/best_lines.hpp"
#include "common/bots/search/table.hpp"
#include "common/bots/search/tree.hpp"

namespace qiguan::gomoku {

// Principal-variation search from a field's position, which it leaves as it was.
class Search {
 public:
  Search(Field& field, bots::Table& table) : field_(field), table_(table) {}

  bots::ScoredLine after(Cell cell, int depth, int alpha, int beta, bots::Meter& meter);
  std::optional<bots::ScoredLine> win_by_threats(int depth, bots::Meter& meter);

 private:
  struct Node {
    int ply;
    int depth;
    int alpha;
    int beta;

    Node child(int child_depth, int ceiling) const { return {ply + 1, child_depth, -ceiling, -alpha}; }
  };

  int search(Node node);
  int score_of(Cell cell, Node child);
  int play_out(Cell cell, Node node);
  int search_moves(Node node, Cell table_move, bool threatened);
  bots::ScoredLine root_line(int score) const;

  Field& field_;
  bots::Table& table_;
  bots::Meter* meter_ = nullptr;
  int root_depth_ = 0;
  bots::BestLines lines_;
};

}  // namespace qiguan::gomoku
