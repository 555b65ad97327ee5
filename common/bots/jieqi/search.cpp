#include "common/bots/jieqi/search.hpp"

#include <algorithm>

#include "common/bots/xiangqi/path.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/movegen.hpp"

namespace qiguan::jieqi {
namespace {

using xiangqi::code_of;

constexpr int kFirstMove = 1 << 30;
constexpr int kCapture = 1 << 24;

int lost_score(const Node& node, int ply) {
  return node.is_guess() ? ply - bots::kLargestEstimate : bots::loss_at(ply);
}

int bounded_estimate(const Node& node) {
  constexpr int kLargest = bots::kLargestEstimate - 2 * bots::kMaxPly;
  return std::clamp(node.estimate(), -kLargest, kLargest);
}

}  // namespace

bots::ScoredLine Search::below_root(const Node& node, int depth, int alpha, int beta, bots::Meter& meter) {
  meter_ = &meter;
  const int score = -score_of(node, 1, depth - 1, -beta, -alpha);
  return {score, {lines_.from(1).begin(), lines_.from(1).end()}};
}

int Search::score_of(const Node& node, int ply, int depth, int alpha, int beta) {
  lines_.clear(ply);
  const Board& board = node.board();
  if (board.quiet_plies() > kQuietPlyLimit || repeats(board)) return 0;
  if (depth <= 0 || ply >= bots::kMaxPly / 2) return score_when_quiet(node, ply, alpha, beta);
  if (!meter_->admit()) return 0;

  const bool narrow = beta - alpha == 1;
  const std::optional<bots::Table::Entry> known = table_.find(node.key(), ply);
  if (known && narrow && known->depth >= depth && known->settles(alpha, beta)) return known->score;

  path_.push_back(board.key());
  int score = -bots::kInfinite;
  // A side that stays ahead even if it passes needs no closer look.
  if (narrow && depth >= 2 && node.estimate() >= beta && !xiangqi::in_check(board) && node.has_many_pieces())
    score = std::min(beta, -score_of(node.after_pass(), ply + 1, depth - 3, -beta, -alpha));
  if (score < beta)
    score = score_of_moves(node, ply, depth, alpha, beta, known ? known->move : bots::kNoMove);
  path_.pop_back();
  return score;
}

int Search::score_of_moves(const Node& node, int ply, int depth, int alpha, int beta, bots::MoveCode first) {
  constexpr int kMovesAtFullDepth = 4;
  const Board& board = node.board();
  xiangqi::MoveList moves = xiangqi::legal_moves(board);
  if (moves.empty()) return lost_score(node, ply);
  const bool checked = xiangqi::in_check(board);
  int best = -bots::kInfinite;
  Move best_move = moves[0];
  for (Move* next = moves.begin(); next != moves.end() && best < beta; ++next) {
    bring_forward(node, next, moves.end(), first);
    const Node child = node.after(*next);
    const int floor = std::max(alpha, best);
    const int below = checked ? depth : depth - 1;
    const bool late = next - moves.begin() >= kMovesAtFullDepth && depth >= 3 && !checked &&
                      !board.at(next->to) && !xiangqi::in_check(child.board());
    const bool eldest = next == moves.begin();
    int score = eldest ? 0 : -score_of(child, ply + 1, late ? below - 1 : below, -floor - 1, -floor);
    if (eldest || (score > floor && (late || score < beta)))
      score = -score_of(child, ply + 1, below, -beta, -floor);
    if (meter_->spent()) return 0;
    if (score <= best) continue;
    best = score;
    best_move = *next;
    if (score > alpha) lines_.extend(ply, code_of(best_move));
  }
  if (best >= beta && !board.at(best_move.to)) {
    int& count = refutations_[board.id_at(best_move.from)][best_move.to];
    count = std::min(count + depth * depth, kCapture - 1);
  }
  table_.store(node.key(), ply, depth, best, bots::Table::bound_of(best, alpha, beta),
               best > alpha ? code_of(best_move) : bots::kNoMove);
  return best;
}

// Follows captures, and every answer to a check.
int Search::score_when_quiet(const Node& node, int ply, int alpha, int beta) {
  constexpr int kMostGainedByPlace = 150;
  if (!meter_->admit()) return 0;
  const Board& board = node.board();
  if (ply >= bots::kMaxPly) return bounded_estimate(node);
  const bool checked = xiangqi::in_check(board);
  int best = checked ? lost_score(node, ply) : bounded_estimate(node);
  if (best >= beta) return best;
  xiangqi::MoveList moves = checked ? xiangqi::legal_moves(board) : xiangqi::legal_captures(board);
  for (Move* next = moves.begin(); next != moves.end() && best < beta; ++next) {
    bring_forward(node, next, moves.end(), bots::kNoMove);
    if (!checked && node.estimate() + node.worth_on(next->to) + kMostGainedByPlace <= alpha) {
      best = std::max(best, alpha);
      continue;
    }
    best = std::max(best, -score_when_quiet(node.after(*next), ply + 1, -beta, -std::max(alpha, best)));
  }
  return best;
}

bool Search::repeats(const Board& board) const {
  const auto reach = std::min<std::ptrdiff_t>(board.quiet_plies(), std::ssize(path_));
  return std::find(path_.end() - reach, path_.end(), board.key()) != path_.end();
}

// The table's move, then captures of the most by the least, then quiet moves that have done well.
int Search::promise_of(const Node& node, Move move, bots::MoveCode first) const {
  if (code_of(move) == first) return kFirstMove;
  if (!node.board().at(move.to)) return refutations_[node.board().id_at(move.from)][move.to];
  return 2 * kCapture + 16 * node.worth_on(move.to) - node.worth_on(move.from);
}

void Search::bring_forward(const Node& node, Move* next, Move* end, bots::MoveCode first) const {
  Move* best = next;
  int most = -1;
  for (Move* move = next; move != end; ++move) {
    if (const int promise = promise_of(node, *move, first); promise > most) {
      most = promise;
      best = move;
    }
  }
  std::swap(*next, *best);
}

}  // namespace qiguan::jieqi
