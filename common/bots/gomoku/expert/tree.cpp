#include "common/bots/gomoku/expert/tree.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "common/bots/gomoku/expert/fours.hpp"
#include "common/bots/gomoku/expert/search.hpp"
#include "common/bots/gomoku/game_tree.hpp"

namespace qiguan::gomoku::expert {
namespace {

class ExpertTree final : public GameTree {
 public:
  ExpertTree(const bots::Situation& situation, bots::Table& table)
      : GameTree(situation), grid_(position(), rule_named(situation.rule)), search_(grid_, table) {
    const Policy policy(grid_, grid_.is_threatened());
    const Spots candidates = policy.candidates();
    grid_.empty().for_each([&](Spot spot) {
      ratings_[spot] = policy.rating(spot) - (candidates.contains(spot) ? 0 : kPrecedence);
      if (grid_.entry(opponent(grid_.turn()), spot).grade == kMakesFive) ratings_[spot] = 2 * kPrecedence;
      if (grid_.entry(grid_.turn(), spot).grade == kMakesOpenFour) ratings_[spot] += kPrecedence;
    });
    // An earlier search may have foreseen this position.
    if (const auto known = table.find(grid_.key(), 0); known && known->move < kSpotCount)
      ratings_[known->move] += kPrecedence / 2;
    // The policy may think little of the first four of a win, and a short search never get to it.
    if (const Spot spot = start_of_win_by_fours(grid_)) ratings_[spot] += kPrecedence;
  }

  std::vector<bots::MoveCode> root_moves() override {
    std::vector<bots::MoveCode> spots;
    for (const Point point : in_opening() ? points_near_play() : legal_points())
      spots.push_back(spot_of(point));
    std::ranges::stable_sort(spots, std::greater(), [this](Spot spot) { return glance(spot); });
    return spots;
  }

  int glance(bots::MoveCode move) override {
    return grid_.entry(grid_.turn(), move).grade == kMakesFive ? bots::win_at(1) : ratings_[move];
  }

  bots::ScoredLine search(bots::MoveCode move, int depth, int alpha, int beta, bots::Meter& meter) override {
    return search_.after(move, depth, alpha, beta, meter);
  }

  int reduction(bots::MoveCode /*move*/, int depth, int tried) override {
    return Search::root_reduction(depth, tried);
  }

 private:
  // More than the policy's ratings differ by.
  static constexpr int kPrecedence = 500;

  Point point_coded(bots::MoveCode move) const override { return point_at(move); }

  Grid grid_;
  Search search_;
  std::array<int, kSpotCount> ratings_{};
};

}  // namespace

std::unique_ptr<bots::Tree> grow_tree(const bots::Situation& situation, bots::Table& table) {
  return std::make_unique<ExpertTree>(situation, table);
}

}  // namespace qiguan::gomoku::expert
