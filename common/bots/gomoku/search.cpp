#include "common/bots/gomoku/search.hpp"

#include <algorithm>

#include "common/bots/gomoku/threat_search.hpp"

namespace qiguan::gomoku {

using bots::Table;

bots::ScoredLine Search::root_line(int score) const {
  return {score, {lines_.from(0).begin(), lines_.from(0).end()}};
}

bots::ScoredLine Search::after(Cell cell, int depth, int alpha, int beta, bots::Meter& meter) {
  if (field_.threat(field_.turn(), cell) == Threat::five) return {bots::win_at(1), {cell}};
  meter_ = &meter;
  root_depth_ = depth;
  const int score = score_of(cell, {1, depth - 1, -beta, -alpha});
  lines_.extend(0, cell);
  return root_line(score);
}

// It may add a quarter to the nodes spent so far.
std::optional<bots::ScoredLine> Search::win_by_threats(int depth, bots::Meter& meter) {
  if (depth < 3) return std::nullopt;
  const auto nodes = static_cast<std::int64_t>(meter.nodes() / 8);
  for (const ThreatSearch::Limits limits :
       {ThreatSearch::Limits{bots::kMaxPly, false, nodes}, {2 * depth, true, nodes}}) {
    if (const auto end = ThreatSearch(field_, lines_, meter, limits).win_from(0))
      return root_line(bots::win_at(*end));
  }
  return std::nullopt;
}

int Search::score_of(Cell cell, Node child) {
  field_.play(cell);
  const int score = -search(child);
  field_.take_back(cell);
  return score;
}

// For a move that leaves no choice, which costs no depth.
int Search::play_out(Cell cell, Node node) {
  const int score = score_of(cell, node.child(node.depth, node.beta));
  lines_.extend(node.ply, cell);
  return score;
}

int Search::search(Node node) {
  const Colour mover = field_.turn();
  lines_.clear(node.ply);
  if (!meter_->admit()) return 0;
  if (node.ply >= bots::kMaxPly - 2) return field_.estimate();
  if (const Cell block = field_.find(opponent(mover), Threat::five);
      block && field_.count(mover, Threat::five) == 0) {
    return field_.allows(mover, block) ? play_out(block, node) : bots::loss_at(node.ply + 2);
  }

  // With no effort it still sees a five or an open four. Shallow searches get little, so weak levels miss
  // things.
  const ThreatSearch::Limits fours{node.depth <= 0 ? 2 * (root_depth_ - 1) : 0, false, 24};
  if (const auto end = ThreatSearch(field_, lines_, *meter_, fours).win_from(node.ply))
    return bots::win_at(*end);
  if (node.alpha >= bots::win_at(node.ply + 5)) return node.alpha;

  const bool threatened = field_.find(opponent(mover), Threat::open_four) != kNoCell;
  if (node.depth <= (threatened ? -2 : 0)) return field_.estimate();

  const bool principal = node.beta - node.alpha > 1;
  const auto known = table_.find(field_.key(), node.ply);
  if (known && !principal && known->depth >= node.depth && known->settles(node.alpha, node.beta))
    return known->score;
  const bool far_ahead = node.depth <= 3 && field_.estimate() - 90 * node.depth >= node.beta;
  if (far_ahead && !principal && !threatened && !bots::is_forced(node.beta)) return node.beta;
  return search_moves(node, known ? known->move : kNoCell, threatened);
}

int Search::search_moves(Node node, Cell table_move, bool threatened) {
  const Colour mover = field_.turn();
  Candidates moves;
  if (threatened) {
    field_.list_defences(true, moves);
  } else {
    field_.list_useful(moves);
  }
  if (!field_.is_empty(table_move)) table_move = kNoCell;

  const int first_alpha = node.alpha;
  const int width = node.depth > 0 ? 5 + 2 * node.depth : 2;
  int best = -bots::kInfinite;
  Cell best_move = kNoCell;
  int tried = 0;
  for (Cell cell = table_move ? table_move : moves.take_best(); cell; cell = moves.take_best()) {
    if ((tried > 0 && cell == table_move) || !field_.allows(mover, cell)) continue;
    // A loss is only believed when every move has been tried.
    if (tried >= width && !bots::is_loss(best)) break;
    const bool quiet = !threatened && field_.threat(mover, cell) == Threat::none;
    const int reduction = node.depth >= 3 && tried >= 2 ? quiet + (tried >= 6) : 0;

    int score = node.alpha + 1;
    if (reduction > 0) score = score_of(cell, node.child(node.depth - 1 - reduction, node.alpha + 1));
    const bool narrow = node.beta - node.alpha == 1;
    if (score > node.alpha && (tried > 0 || narrow))
      score = score_of(cell, node.child(node.depth - 1, node.alpha + 1));
    if (score > node.alpha && !narrow) score = score_of(cell, node.child(node.depth - 1, node.beta));
    if (meter_->spent()) return 0;
    ++tried;

    best = std::max(best, score);
    if (score <= node.alpha) continue;
    node.alpha = score;
    lines_.extend(node.ply, best_move = cell);
    if (score >= node.beta) break;
  }
  if (tried == 0) return threatened ? bots::loss_at(node.ply + 4) : 0;
  if (node.depth > 0)
    table_.store(field_.key(), node.ply, node.depth, best, Table::bound_of(best, first_alpha, node.beta),
                 best_move);
  return best;
}

}  // namespace qiguan::gomoku
