#include "common/bots/gomoku/expert/search.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

namespace qiguan::gomoku::expert {
namespace {

// The table's depths are coarser.
constexpr int kTableStep = 4;
// Minus this is the score of a position in which every likely move loses. Only a window beyond it makes the
// search try all the others, for a proof.
constexpr int kHopeless = Grid::kLargestEstimate + 100;

// In sixteenths.
const auto kLogarithms = [] {
  std::array<int, kSpotCount> logarithms{};
  for (int number = 1; number < kSpotCount; ++number)
    logarithms[number] = static_cast<int>(std::lround(16 * std::log(number)));
  return logarithms;
}();

int width_at(int depth) {
  return (kWidth + kWidthPerPly * std::max(depth, 0) / kPly) / 16;
}

int late_reduction(int depth, int tried) {
  return kLateReduction * kLogarithms[std::max(depth, 0) / kPly + 1] *
         kLogarithms[std::min(tried, kPointCount) + 1] / 1024;
}

}  // namespace

int Search::root_reduction(int plies, int tried) {
  if (tried > kRootWidth + 2 * width_at(plies * kPly)) return plies;
  return std::min((late_reduction(plies * kPly, tried) + kPly / 2) / kPly, plies - 1);
}

bots::ScoredLine Search::after(Spot spot, int plies, int alpha, int beta, bots::Meter& meter) {
  if (grid_.entry(grid_.turn(), spot).grade == kMakesFive)
    return {bots::win_at(1), {static_cast<bots::MoveCode>(spot)}};
  if (plies == 0) return {-kHopeless, {}};
  meter_ = &meter;
  const Node root{0, plies * kPly, alpha, beta};
  const int score = score_of(spot, root.child(cost_of(spot, grid_.is_threatened())));
  lines_.extend(0, spot);
  return {score, {lines_.from(0).begin(), lines_.from(0).end()}};
}

int Search::cost_of(Spot spot, bool threatened) const {
  const Grade grade = grid_.entry(grid_.turn(), spot).grade;
  if (grade >= kMakesFour) return kPly;
  return threatened ? kBlockCost : grade >= kMakesThree ? kThreeCost : kPly;
}

int Search::score_of(Spot spot, Node child) {
  if (child.depth > 0) table_.prefetch(grid_.key_after(spot));
  grid_.play(spot);
  const int score = -search(child);
  grid_.take_back();
  return score;
}

int Search::try_move(Node node, Spot spot, bool first, int cost, int reduction) {
  if (first) return score_of(spot, node.child(cost));
  table_.prefetch(grid_.key_after(spot));
  grid_.play(spot);
  Node reduced = node.probe(cost + reduction);
  reduced.expects_cut = true;
  int score = -search(reduced);
  if (score > node.alpha && reduction >= kPly / 2 && node.depth > cost) score = -search(node.probe(cost));
  if (score > node.alpha && node.is_principal()) score = -search(node.child(cost));
  grid_.take_back();
  return score;
}

int Search::answer_four(Node node) {
  const Spot block = grid_.spots(opponent(grid_.turn()), kMakesFive).first();
  if (!grid_.allows(grid_.turn(), block)) return bots::loss_at(node.ply + 2);
  const int score = score_of(block, node.child(0));
  lines_.extend(node.ply, block);
  return score;
}

int Search::search(Node node) {
  const Colour mover = grid_.turn();
  lines_.clear(node.ply);
  if (!meter_->admit()) return 0;
  if (grid_.count(mover, kMakesFive) > 0) {
    lines_.clear(node.ply + 1);
    lines_.extend(node.ply, grid_.spots(mover, kMakesFive).first());
    return bots::win_at(node.ply + 1);
  }
  if (node.ply >= bots::kMaxPly - 4) return grid_.estimate();
  if (grid_.count(opponent(mover), kMakesFive) > 0) return answer_four(node);
  if (grid_.empty().first() == kNoSpot) return 0;

  Fours fours(grid_, lines_, *meter_);
  if (const int end = fours.win_at_sight(node.ply)) return bots::win_at(end);
  const int soonest_win = bots::win_at(node.ply + (grid_.has_fouls(opponent(mover)) ? 3 : 5));
  if (node.alpha >= soonest_win) return soonest_win;
  if (node.beta <= bots::loss_at(node.ply + 4)) return bots::loss_at(node.ply + 4);

  const bool threatened = grid_.is_threatened();
  if (node.depth <= 0 && !threatened) {
    const int estimate = grid_.estimate();
    const int end = estimate < node.beta ? fours.win_by_fours(node.ply) : 0;
    return end != 0 ? bots::win_at(end) : estimate;
  }
  return search_inner(node, threatened, fours);
}

int Search::search_inner(Node node, bool threatened, Fours& fours) {
  std::optional<bots::Table::Entry> known;
  if (node.depth > 0) known = table_.find(grid_.key(), node.ply);
  if (known && !node.is_principal() && known->settles(node.alpha, node.beta)) {
    const bool proved = bots::is_loss(known->score >= node.beta ? -known->score : known->score);
    if (proved || known->depth >= node.depth / kTableStep) return known->score;
  }
  const bool may_guess = !threatened && !node.is_principal() && std::abs(node.beta) < Grid::kLargestEstimate;
  const int estimate = may_guess ? grid_.estimate() : 0;
  if (may_guess && estimate - kAheadMargin - kAheadMarginPerPly * node.depth / kPly >= node.beta)
    return (estimate + node.beta) / 2;
  // What a move must beat. Any but a block or a four loses to a threat.
  int least = threatened ? bots::loss_at(node.ply + 4) : -bots::kInfinite;
  // A position in the table without a forced result has no win by fours.
  if (const int end = !known || bots::is_forced(known->score) ? fours.win_by_fours(node.ply) : 0) {
    least = bots::win_at(end);
    // Otherwise the window asks for a quicker win.
    if (least >= node.beta || node.depth <= 0) return least;
  }
  if (may_guess) {
    if (const auto verdict = verdict_without_moves(node, estimate)) return *verdict;
  }
  const bool has_move = known && known->move < kSpotCount && grid_.empty().contains(known->move);
  // Without a move from the table, the order is poor and a deep search dear.
  if (!has_move && node.depth >= 5 * kPly && (node.is_principal() || node.expects_cut))
    node.depth -= kPly / 2;
  return search_moves(node, has_move ? known->move : kNoSpot, threatened, least);
}

// For a mover so far behind that no move is likely to help, or so far ahead that he could pass.
std::optional<int> Search::verdict_without_moves(Node node, int estimate) {
  if (estimate + kBehindMargin + kBehindMarginPerPly * node.depth / kPly <= node.alpha) return estimate;
  if (node.depth < 3 * kPly || estimate < node.beta + kPassMargin ||
      grid_.last_move(opponent(grid_.turn())) == kNoSpot)
    return std::nullopt;
  const int score = score_of(kNoSpot, node.probe(3 * kPly + node.depth / 4));
  return score >= node.beta ? std::optional(std::min(score, estimate)) : std::nullopt;
}

int Search::search_moves(Node node, Spot table_move, bool threatened, int best) {
  const Colour mover = grid_.turn();
  const int first_alpha = std::exchange(node.alpha, std::max(node.alpha, best));
  const int width = width_at(node.depth) + 2 * node.is_principal();
  const int widest_gap = kGap + kGapPerPly * node.depth / kPly;
  MoveOrder order(grid_, history_, node.ply, threatened, table_move);
  std::array<std::uint8_t, 16> failures{};
  Spot best_move = kNoSpot;
  int tried = 0;
  int playable = 0;  // those tried that did not lose
  bool has_all = threatened;
  while (true) {
    const Spot spot = order.next();
    if (spot == kNoSpot) {
      if (has_all || !bots::is_loss(best)) break;
      order.add_the_rest();
      has_all = true;
      continue;
    }
    if (!grid_.allows(mover, spot)) continue;
    const Grade grade = grid_.entry(mover, spot).grade;
    if (threatened && grade >= kMakesFour && grid_.entry(opponent(mover), spot).grade < kMakesFour &&
        node.depth <= (playable > 0 ? 0 : -2 * kPly)) {
      // Mere delays would have no end.
      best = std::max(best, -kHopeless);
      continue;
    }
    if (playable > 0 && (playable >= width || order.gap() > widest_gap)) break;
    if (playable == 0 && tried >= 8 + 2 * width && node.alpha >= -kHopeless) {
      best = std::max(best, -kHopeless);
      break;
    }

    int reduction = 0;
    if (playable > 0) {
      reduction = late_reduction(node.depth, playable) + order.gap() * kGapReduction / 64 +
                  (node.is_principal() ? -kPly / 2 : node.expects_cut * kCutReduction) -
                  (threatened || grade >= kMakesThree) * kThreatRelief;
    }
    const int score = try_move(node, spot, tried == 0, cost_of(spot, threatened), std::max(reduction, 0));
    if (meter_->spent()) return 0;
    playable += score > -kHopeless;
    best = std::max(best, score);
    if (score > node.alpha) {
      node.alpha = score;
      lines_.extend(node.ply, best_move = spot);
      if (score >= node.beta) break;
    }
    if (tried < std::ssize(failures)) failures[tried] = spot;
    ++tried;
  }
  if (best == -bots::kInfinite) return 0;  // only fouls are left
  if (node.depth <= 0) return best;

  if (best >= node.beta && best_move != kNoSpot) {
    const int change = std::min(8 * node.depth, History::kFull / 4);
    history_.note_best(grid_, threatened, node.ply, best_move);
    history_.adjust(grid_, threatened, best_move, change);
    for (int index = 0; index < std::min<int>(tried, failures.size()); ++index)
      history_.adjust(grid_, threatened, failures[index], -change);
  }
  table_.store(grid_.key(), node.ply, std::min(node.depth / kTableStep, 255), best,
               bots::Table::bound_of(best, first_alpha, node.beta), best_move);
  return best;
}

}  // namespace qiguan::gomoku::expert
