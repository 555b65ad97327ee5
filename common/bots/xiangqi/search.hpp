#pragma once

#include <array>
#include <memory>
#include <optional>

#include "common/bots/search/best_lines.hpp"
#include "common/bots/search/table.hpp"
#include "common/bots/search/tree.hpp"
#include "common/bots/xiangqi/move_order.hpp"
#include "common/bots/xiangqi/path.hpp"
#include "common/bots/xiangqi/terms.hpp"

namespace qiguan::xiangqi {

class Knowledge;

// Principal-variation search from the end of a path. search.cpp has the search itself, selectivity.cpp what
// it leaves out or extends, and quiescence.cpp its leaves.
class Search {
 public:
  Search(Path path, const Weights& weights, bots::Table& table);
  Search(Path path, std::shared_ptr<Knowledge> knowledge, bots::Table& table);

  int glance(Move move);
  bots::ScoredLine after(Move move, int depth, int alpha, int beta, bots::Meter& meter);
  // By how many plies a first look at a move of the root may fall short, after `tried` others.
  int root_reduction(Move move, int depth, int tried) const;

 private:
  struct Node {
    int depth;
    int alpha;
    int beta;
    bool checked;
    bool expects_cut = false;
    bots::MoveCode excluded = bots::kNoMove;  // left out, to see whether it is the only good move
    bool principal = beta - alpha > 1;
    bool was_principal = principal;
    bool improving = false;
    int raw_estimate = 0;
    int estimate = 0;  // corrected, and sharpened by the table
    std::optional<bots::Table::Entry> known = {};

    bots::MoveCode table_move() const { return known ? known->move : bots::kNoMove; }
  };
  // What the nodes of the path tell each other.
  struct Frame {
    int estimate = 0;
    int cuts = 0;  // among the children of the node before
    // The earliest ply at which a cycle began for which an offender was blamed at or below this node.
    int blames_since = 0;
  };
  // How a look at the other moves turned out for the table's.
  struct Singularity {
    int extension = 0;
    std::optional<int> cut;
  };

  int search(Node node);
  void estimate(Node& node);
  int search_moves(const Node& node);
  int search_played(const Node& node, int depth, int reduced, int alpha, bool first);
  void remember(const Node& node, int best, bots::MoveCode best_move);

  std::optional<int> cut_without_moving(const Node& node);
  std::optional<int> cut_by_passing(const Node& node);
  std::optional<int> cut_by_capturing(const Node& node);
  Singularity singularity(const Node& node);
  bool is_futile(const Node& node, Move move, int reduced, MovePicker& picker);
  int reduction(const Node& node, Move move, int tried) const;

  int quiesce(int alpha, int beta, bool checked);

  void play(Move move);
  std::optional<int> score_by_rule(bool checked);
  int faded(int estimate) const;
  int corrected(int raw_estimate) const;

  Path path_;
  std::shared_ptr<Knowledge> knowledge_;
  bots::Table& table_;
  bots::Meter* meter_ = nullptr;
  // Against lone guards only exact waiting moves win, which reductions would hide. The table holds most such
  // positions, so they are searched in full, unless by a weak level.
  bool is_exhaustive_;
  int root_depth_ = 0;
  bots::BestLines lines_;
  std::array<Frame, bots::kMaxPly + 3> frames_{};
};

}  // namespace qiguan::xiangqi
