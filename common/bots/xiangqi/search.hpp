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

// Principal-variation search from the end of a path.
class Search {
 public:
  Search(Path path, const Weights& weights, bots::Table& table);

  int glance(Move move);
  bots::ScoredLine after(Move move, int depth, int alpha, int beta, bots::Meter& meter);

 private:
  struct Node {
    int depth;
    int alpha;
    int beta;
    bool checked;
    bool principal = beta - alpha > 1;
    bool improving = false;
    int raw_estimate = 0;
    int estimate = 0;
    bots::MoveCode table_move = bots::kNoMove;
  };

  int search(int depth, int alpha, int beta, bool checked);
  std::optional<int> cut_without_moving(const Node& node);
  int search_moves(const Node& node);
  bool is_futile(const Node& node, Move move, int tried);
  int reduction(const Node& node, Move move, int tried) const;
  int quiesce(int alpha, int beta, bool checked);

  std::optional<int> score_by_rule(bool checked) const;
  int faded(int estimate) const;

  Path path_;
  const Weights& weights_;
  bots::Table& table_;
  bots::Meter* meter_ = nullptr;
  int root_depth_ = 0;
  std::unique_ptr<Experience> experience_ = std::make_unique<Experience>();
  bots::BestLines lines_;
  std::array<int, bots::kMaxPly + 1> estimates_{};
};

}  // namespace qiguan::xiangqi
