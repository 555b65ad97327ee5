#include "common/bots/gomoku/tree.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "common/bots/gomoku/game_tree.hpp"
#include "common/bots/gomoku/search.hpp"

namespace qiguan::gomoku {
namespace {

class GomokuTree final : public GameTree {
 public:
  GomokuTree(const bots::Situation& situation, bots::Table& table, const Weights& weights)
      : GameTree(situation),
        field_(position(), rule_named(situation.rule), weights),
        search_(field_, table) {}

  std::vector<bots::MoveCode> root_moves() override {
    std::vector<Cell> cells;
    for (const Point point : points_near_play()) cells.push_back(cell_of(point));
    std::ranges::stable_sort(cells, std::greater(), [this](Cell cell) { return field_.appeal(cell); });
    return cells;
  }

  // On a scale of ratios, so that a whim can overlook a threat yet never favours a useless point.
  int glance(bots::MoveCode move) override {
    if (field_.threat(field_.turn(), move) == Threat::five) return bots::win_at(1);
    return static_cast<int>(60 * std::log2(1 + field_.appeal(move)));
  }

  bots::ScoredLine search(bots::MoveCode move, int depth, int alpha, int beta, bots::Meter& meter) override {
    return search_.after(move, depth, alpha, beta, meter);
  }

  std::optional<bots::ScoredLine> win_by_threats(int depth, bots::Meter& meter) override {
    return search_.win_by_threats(depth, meter);
  }

 private:
  Point point_coded(bots::MoveCode move) const override { return point_of(move); }

  Field field_;
  Search search_;
};

}  // namespace

std::unique_ptr<bots::Tree> grow_tree(const bots::Situation& situation, bots::Table& table,
                                      const Weights& weights) {
  return std::make_unique<GomokuTree>(situation, table, weights);
}

}  // namespace qiguan::gomoku
