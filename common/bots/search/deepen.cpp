#include "common/bots/search/deepen.hpp"

#include <algorithm>
#include <cstdlib>
#include <random>
#include <utility>
#include <vector>

namespace qiguan::bots {
namespace {

constexpr int kFirstNarrowDepth = 4;
constexpr int kFirstWindow = 30;

struct RootMove {
  MoveCode code;
  int liking;
};

// No whim outweighs a forced result.
int liked(int score, int liking) {
  return is_forced(score) ? score : score + liking;
}

std::vector<RootMove> with_likings(const std::vector<MoveCode>& codes, int whim, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto roll = [&] { return static_cast<int>(random() % (whim + 1)); };
  std::vector<RootMove> moves;
  moves.reserve(codes.size());
  for (const MoveCode code : codes) {
    const int first_roll = roll();
    moves.push_back({code, first_roll - roll()});
  }
  return moves;
}

Analysis describe(Tree& tree, const ScoredLine& line, int depth, std::uint64_t nodes) {
  Analysis analysis{.line = tree.spell(line.moves), .score = line.score, .depth = depth, .nodes = nodes};
  if (is_forced(line.score)) analysis.plies_to_end = kWin - std::abs(line.score);
  return analysis;
}

// The root's moves, with the best so far in front.
class Root {
 public:
  Root(Tree& tree, std::vector<RootMove> moves) : tree_(tree), moves_(std::move(moves)) {
    int best_score = -kInfinite;
    for (auto move = moves_.begin(); move != moves_.end(); ++move) {
      const int score = tree_.glance(move->code);
      if (liked(score, move->liking) <= best_score) continue;
      best_score = liked(score, move->liking);
      promote(move, {score, {move->code}});
    }
  }

  const ScoredLine& best() const { return best_; }

  // Expects the score of the depth before, and widens the window while that proves wrong.
  void search(int depth, Meter& meter) {
    const int expected = liked(best_.score, moves_.front().liking);
    int width = depth < kFirstNarrowDepth || is_forced(expected) ? 2 * kInfinite : kFirstWindow;
    int alpha = std::max(expected - width, -kInfinite);
    int beta = std::min(expected + width, kInfinite);
    while (true) {
      const int score = search_within(depth, alpha, beta, meter);
      if (meter.spent() || (score > alpha && score < beta)) return;
      width *= 2;
      if (score <= alpha) alpha = std::max(score - width, -kInfinite);
      if (score >= beta) beta = std::min(score + width, kInfinite);
    }
  }

 private:
  int search_within(int depth, int alpha, int beta, Meter& meter) {
    int best_score = -kInfinite;
    for (auto move = moves_.begin(); move != moves_.end() && alpha < beta; ++move) {
      const auto search_up_to = [&](int ceiling) {
        return tree_.search(move->code, depth, liked(alpha, -move->liking), liked(ceiling, -move->liking),
                            meter);
      };
      const bool first = move == moves_.begin();
      ScoredLine line = search_up_to(first ? beta : alpha + 1);
      if (!first && liked(line.score, move->liking) > alpha) line = search_up_to(beta);
      if (meter.spent()) break;
      const int score = liked(line.score, move->liking);
      best_score = std::max(best_score, score);
      if (score <= alpha) continue;
      alpha = score;
      promote(move, std::move(line));
    }
    return best_score;
  }

  void promote(std::vector<RootMove>::iterator move, ScoredLine line) {
    std::rotate(moves_.begin(), move, move + 1);
    best_ = std::move(line);
  }

  Tree& tree_;
  std::vector<RootMove> moves_;
  ScoredLine best_;
};

}  // namespace

Analysis deepen(Tree& tree, const Style& style, std::uint64_t seed, const Budget& budget) {
  std::vector<MoveCode> codes = tree.root_moves();
  if (codes.empty()) return describe(tree, {tree.final_score(), {}}, 0, 0);
  const auto is_left_out = [&](MoveCode code) { return !budget.considers(tree.spell({&code, 1}).front()); };
  const bool restricted =
      budget.considers && !std::ranges::all_of(codes, is_left_out) && std::erase_if(codes, is_left_out) > 0;
  const int whim = tree.in_opening() ? std::max(style.whim, style.opening_whim) : style.whim;
  Root root(tree, with_likings(codes, whim, seed));

  const Budget allowed{.nodes = std::min(budget.nodes, style.nodes), .should_stop = budget.should_stop};
  Meter meter(allowed);
  int finished = 0;
  for (int depth = 1; depth <= std::min({style.depth, budget.depth, kMaxDepth}); ++depth) {
    root.search(depth, meter);
    if (meter.spent()) break;
    finished = depth;
    if (!is_forced(root.best().score) && !restricted) {
      if (const auto win = tree.win_by_threats(depth, meter))
        return describe(tree, *win, depth, meter.nodes());
    }
    if (budget.should_deepen && !budget.should_deepen(describe(tree, root.best(), depth, meter.nodes())))
      break;
    // Reductions can hide a quicker win or a defence, so a forced result is searched well past its length.
    if (depth >= 2 * (kWin - std::abs(root.best().score)) + 2) break;
  }
  return describe(tree, root.best(), finished, meter.nodes());
}

}  // namespace qiguan::bots
