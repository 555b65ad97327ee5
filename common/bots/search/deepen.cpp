#include "common/bots/search/deepen.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <optional>
#include <random>
#include <span>
#include <utility>
#include <vector>

namespace qiguan::bots {
namespace {

constexpr int kFirstNarrowDepth = 4;
constexpr int kFirstWindow = 30;

// No whim outweighs a forced result.
int liked(int score, int liking) {
  return is_forced(score) ? score : score + liking;
}

struct RootMove {
  MoveCode code;
  int liking;
  ScoredLine line = {};  // from when it last led

  int appeal() const { return liked(line.score, liking); }
};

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
  Root(Tree& tree, std::vector<RootMove> moves, int lines)
      : tree_(tree),
        moves_(std::move(moves)),
        lines_(std::clamp<std::ptrdiff_t>(lines, 1, std::ssize(moves_))) {
    for (RootMove& move : moves_) move.line = {tree_.glance(move.code), {move.code}};
    for (auto first = moves_.begin(); first != moves_.begin() + lines_; ++first) {
      for (auto move = first; move != moves_.end(); ++move) {
        if (move->appeal() > first->appeal()) std::rotate(first, move, move + 1);
      }
    }
  }

  const ScoredLine& best() const { return moves_.front().line; }

  // Each further line is the best of the moves that are left.
  void search(int depth, Meter& meter) {
    const auto last = moves_.begin() + lines_;
    for (auto first = moves_.begin(); first != last && !meter.spent(); ++first)
      search_from(first, depth, meter);
    std::ranges::stable_sort(moves_.begin(), last, std::greater(), &RootMove::appeal);
  }

  // `win` takes the lead, if there is one.
  Analysis analysis(int depth, std::uint64_t nodes, const std::optional<ScoredLine>& win = std::nullopt) {
    const ScoredLine& lead = win ? *win : best();
    Analysis result = describe(tree_, lead, depth, nodes);
    for (const RootMove& move : std::span(moves_).first(lines_)) {
      if (move.code != lead.moves.front() && std::ssize(result.alternatives) + 1 < lines_)
        result.alternatives.push_back(describe(tree_, move.line, depth, nodes));
    }
    return result;
  }

 private:
  using Place = std::vector<RootMove>::iterator;

  // Expects the score of the depth before, and widens the window while that proves wrong.
  void search_from(Place first, int depth, Meter& meter) {
    const int expected = first->appeal();
    int width = depth < kFirstNarrowDepth || is_forced(expected) ? 2 * kInfinite : kFirstWindow;
    int alpha = std::max(expected - width, -kInfinite);
    int beta = std::min(expected + width, kInfinite);
    while (true) {
      const int score = search_within(first, depth, alpha, beta, meter);
      if (meter.spent() || (score > alpha && score < beta)) return;
      width *= 2;
      if (score <= alpha) alpha = std::max(score - width, -kInfinite);
      if (score >= beta) beta = std::min(score + width, kInfinite);
    }
  }

  int search_within(Place first, int depth, int alpha, int beta, Meter& meter) {
    int best_score = -kInfinite;
    for (auto move = first; move != moves_.end() && alpha < beta; ++move) {
      const auto search_up_to = [&](int ceiling, int plies) {
        return tree_.search(move->code, plies, liked(alpha, -move->liking), liked(ceiling, -move->liking),
                            meter);
      };
      const auto is_better = [&](const ScoredLine& line) { return liked(line.score, move->liking) > alpha; };
      const int reduced = tree_.reduction(move->code, depth, static_cast<int>(move - first));
      ScoredLine line = search_up_to(move == first ? beta : alpha + 1, depth - reduced);
      if (reduced > 0 && is_better(line)) line = search_up_to(alpha + 1, depth);
      if (move != first && is_better(line)) line = search_up_to(beta, depth);
      if (meter.spent()) break;
      best_score = std::max(best_score, liked(line.score, move->liking));
      if (!is_better(line)) continue;
      // A search that fails high finds no continuation, and there may be no time left for another.
      if (line.moves.size() == 1 && liked(line.score, move->liking) >= beta) line.moves = move->line.moves;
      move->line = std::move(line);
      alpha = move->appeal();
      std::rotate(first, move, move + 1);
    }
    return best_score;
  }

  Tree& tree_;
  std::vector<RootMove> moves_;
  std::ptrdiff_t lines_;
};

}  // namespace

Analysis deepen(Tree& tree, const Style& style, std::uint64_t seed, const Budget& budget) {
  std::vector<MoveCode> codes = tree.root_moves();
  if (codes.empty()) return describe(tree, {tree.final_score(), {}}, 0, 0);
  const auto is_left_out = [&](MoveCode code) { return !budget.considers(tree.spell({&code, 1}).front()); };
  const bool restricted =
      budget.considers && !std::ranges::all_of(codes, is_left_out) && std::erase_if(codes, is_left_out) > 0;
  const int whim = tree.in_opening() ? std::max(style.whim, style.opening_whim) : style.whim;
  Root root(tree, with_likings(codes, whim, seed), budget.lines);

  const Budget allowed{.nodes = std::min(budget.nodes, style.nodes), .should_stop = budget.should_stop};
  Meter meter(allowed);
  int finished = 0;
  for (int depth = 1; depth <= std::min({style.depth, budget.depth, kMaxDepth}); ++depth) {
    root.search(depth, meter);
    if (meter.spent()) break;
    finished = depth;
    if (!is_forced(root.best().score) && !restricted) {
      if (const auto win = tree.win_by_threats(depth, meter)) return root.analysis(depth, meter.nodes(), win);
    }
    if (budget.should_deepen && !budget.should_deepen(root.analysis(depth, meter.nodes()))) break;
    // Reductions can hide a quicker win or a defence, so a forced result is searched well past its length.
    if (depth >= 2 * (kWin - std::abs(root.best().score)) + 2) break;
  }
  return root.analysis(finished, meter.nodes());
}

}  // namespace qiguan::bots
