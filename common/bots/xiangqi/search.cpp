#include "common/bots/xiangqi/search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/bots/xiangqi/evaluate.hpp"
#include "common/bots/xiangqi/exchange.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/movegen.hpp"

namespace qiguan::xiangqi {
namespace {

using bots::is_forced;
using bots::is_loss;
using bots::kInfinite;
using bots::kNoMove;
using bots::Table;

// By depth and by the number of moves tried before.
const auto kLateMoveReductions = [] {
  std::array<std::array<std::uint8_t, 64>, 64> plies{};
  for (int depth = 1; depth < 64; ++depth) {
    for (int tried = 1; tried < 64; ++tried) {
      plies[depth][tried] = static_cast<std::uint8_t>(0.7 + std::log(depth) * std::log(tried) / 2.2);
    }
  }
  return plies;
}();

// Without one of these, having to move is often what loses, so a pass proves nothing.
bool has_mobile_piece(const Position& position) {
  for (PieceId id = first_id(position.turn(), kHorse); id < first_id(position.turn(), kPawn); ++id) {
    if (position.square_of(id) != kNowhere) return true;
  }
  return false;
}

bool gives_check(Position& position, Move move) {
  const Undo undo = position.play(move);
  const bool checks = in_check(position);
  position.take_back(undo);
  return checks;
}

}  // namespace

Search::Search(Path path, const Weights& weights, Table& table)
    : path_(std::move(path)), weights_(weights), table_(table) {
  estimates_[0] = evaluate(path_.position(), weights_);
}

int Search::glance(Move move) {
  path_.play(move);
  const Position& position = path_.position();
  const int score = legal_moves(position).empty()
                        ? bots::loss_at(1)
                        : score_by_rule(in_check(position)).value_or(faded(evaluate(position, weights_)));
  path_.take_back();
  return -score;
}

bots::ScoredLine Search::after(Move move, int depth, int alpha, int beta, bots::Meter& meter) {
  meter_ = &meter;
  root_depth_ = depth;
  path_.play(move);
  const int score = -search(depth - 1, -beta, -alpha, in_check(path_.position()));
  path_.take_back();
  lines_.extend(0, code_of(move));
  return {score, {lines_.from(0).begin(), lines_.from(0).end()}};
}

std::optional<int> Search::score_by_rule(bool checked) const {
  if (path_.plies_to_quiet_limit() <= 0)
    return legal_moves(path_.position()).empty() ? bots::loss_at(path_.ply()) : 0;
  if (path_.ply() >= bots::kMaxPly) return checked ? 0 : evaluate(path_.position(), weights_);
  return path_.repetition_score();
}

// A lead shrinks as the no-capture limit nears, so that the leader makes progress.
int Search::faded(int estimate) const {
  return estimate * (std::min(path_.plies_to_quiet_limit(), kQuietPlyLimit) + kQuietPlyLimit / 2) /
         (3 * kQuietPlyLimit / 2);
}

int Search::search(int depth, int alpha, int beta, bool checked) {
  if (depth <= 0) return quiesce(alpha, beta, checked);
  const int ply = path_.ply();
  lines_.clear(ply);
  if (!meter_->admit()) return 0;
  if (const auto score = score_by_rule(checked)) return *score;
  if (alpha >= bots::win_at(ply + 1)) return alpha;
  if (beta <= bots::loss_at(ply)) return beta;

  Node node{depth, alpha, beta, checked};
  const auto known = table_.find(path_.position().key(), ply);
  if (known) {
    const bool trusted = !node.principal && path_.plies_to_quiet_limit() > 10;
    if (trusted && known->depth >= depth && known->settles(alpha, beta)) return known->score;
    node.table_move = known->move;
  }
  if (checked) {
    estimates_[ply] = ply >= 2 ? estimates_[ply - 2] : 0;
  } else {
    node.raw_estimate = known ? known->estimate : evaluate(path_.position(), weights_);
    node.estimate = estimates_[ply] = faded(node.raw_estimate);
    node.improving = ply >= 2 && node.estimate > estimates_[ply - 2];
    if (known && !is_forced(known->score) && known->settles(node.estimate, node.estimate))
      node.estimate = known->score;
    if (const auto score = cut_without_moving(node)) return *score;
  }
  if (depth >= 4 && node.table_move == kNoMove) --node.depth;
  return search_moves(node);
}

// Settles a node that stands so well that even passing would do, or so badly that only a capture could help.
std::optional<int> Search::cut_without_moving(const Node& node) {
  if (node.principal || is_forced(node.beta)) return std::nullopt;
  const int surplus = node.estimate - node.beta;
  if (node.depth <= 2 && surplus < -350 * node.depth) {
    if (const int score = quiesce(node.alpha, node.beta, false); score <= node.alpha) return score;
  }
  if (surplus < 0 || !has_mobile_piece(path_.position())) return std::nullopt;
  if (node.depth <= 7 && surplus >= 85 * node.depth - 50 * node.improving) return node.beta + surplus / 2;
  if (node.depth < 2 || !path_.move_ago(1)) return std::nullopt;

  path_.pass();
  const int score =
      -search(node.depth - 4 - node.depth / 4 - std::min(surplus / 200, 2), -node.beta, -node.alpha, false);
  path_.take_back_pass();
  if (score < node.beta) return std::nullopt;
  return score >= bots::kLargestEstimate ? node.beta : score;
}

// Whether a move near the leaves is too late in the order, or gives too much away, to be worth a look.
bool Search::is_futile(const Node& node, Move move, int tried) {
  if (node.checked || node.depth > 7) return false;
  Position& position = path_.position();
  if (!position.at(move.to)) {
    const bool late = tried >= (5 + node.depth * node.depth) * (node.improving ? 3 : 2) / 2;
    const bool hopeless = node.estimate + 70 + 80 * node.depth <= node.alpha;
    if ((late || hopeless) && !gives_check(position, move)) return true;
  }
  return exchange_gain(position, move) < -110 * node.depth &&
         (node.depth <= 2 || !gives_check(position, move));
}

int Search::reduction(const Node& node, Move move, int tried) const {
  if (node.depth < 3 || tried < 1 + node.principal) return 0;
  int plies = kLateMoveReductions[std::min(node.depth, 63)][std::min(tried, 63)] + !node.improving -
              node.principal - node.checked;
  if (path_.position().at(move.to)) return plies - 1;
  plies -= experience_->is_killer(path_.ply(), move);
  return plies - experience_->merit(path_, move) / (Experience::kLimit / 2);
}

int Search::search_moves(const Node& node) {
  const int ply = path_.ply();
  Position& position = path_.position();
  const MoveList moves = legal_moves(position);
  MovePicker picker(path_, *experience_, moves, node.table_move);
  std::array<Move, 32> failed;
  std::size_t failed_count = 0;
  int alpha = node.alpha;
  int best = bots::loss_at(ply);
  bots::MoveCode best_move = kNoMove;

  for (int tried = 0; const std::optional<Move> move = picker.next(); ++tried) {
    if (!is_loss(best) && is_futile(node, *move, tried)) continue;
    const bool quiet = !position.at(move->to);
    int reduced = quiet || picker.loses_material() ? reduction(node, *move, tried) : 0;
    table_.prefetch(position.key_after(*move));
    path_.play(*move);
    const bool checks = in_check(position);
    const bool extends = node.checked && moves.size() <= 2 && ply < 2 * root_depth_;
    const int depth = node.depth - 1 + extends;
    reduced = std::clamp(reduced - checks, 0, std::max(depth - 1, 0));

    int score = alpha + 1;
    if (reduced > 0) score = -search(depth - reduced, -alpha - 1, -alpha, checks);
    if (score > alpha && (tried > 0 || !node.principal)) score = -search(depth, -alpha - 1, -alpha, checks);
    if (score > alpha && node.principal) score = -search(depth, -node.beta, -alpha, checks);
    path_.take_back();
    if (meter_->spent()) return 0;

    best = std::max(best, score);
    if (score > alpha) {
      alpha = score;
      best_move = code_of(*move);
      if (node.principal) lines_.extend(ply, best_move);
    }
    if (score >= node.beta) {
      if (quiet) experience_->learn(path_, *move, std::span(failed).first(failed_count), node.depth);
      break;
    }
    if (quiet && failed_count < failed.size()) failed[failed_count++] = *move;
  }
  table_.store(position.key(), ply, node.depth, best, Table::bound_of(best, node.alpha, node.beta), best_move,
               node.raw_estimate);
  return best;
}

// Plays out captures and answers to check, so that no position is judged in the middle of an exchange.
int Search::quiesce(int alpha, int beta, bool checked) {
  const int ply = path_.ply();
  lines_.clear(ply);
  if (!meter_->admit()) return 0;
  if (const auto score = score_by_rule(checked)) return *score;
  Position& position = path_.position();
  const auto known = table_.find(position.key(), ply);
  if (known && beta - alpha == 1 && known->settles(alpha, beta)) return known->score;

  int raw_estimate = 0;
  if (!checked) raw_estimate = known ? known->estimate : evaluate(position, weights_);
  const int standing = checked ? bots::loss_at(ply) : faded(raw_estimate);
  int best = standing;
  bots::MoveCode best_move = kNoMove;
  if (best < beta) {
    MovePicker picker(path_, *experience_, checked ? legal_moves(position) : legal_captures(position),
                      known ? known->move : kNoMove);
    while (const std::optional<Move> move = picker.next()) {
      const Piece victim = position.at(move->to);
      if (!is_loss(best) && (!victim || picker.loses_material())) break;
      if (!checked && standing + kPlainValues[victim.kind()] * 3 / 2 + 150 <= alpha) continue;
      path_.play(*move);
      const int score = -quiesce(-beta, -std::max(alpha, best), in_check(position));
      path_.take_back();
      if (meter_->spent()) return 0;
      if (score <= best) continue;
      best = score;
      if (score > alpha) lines_.extend(ply, best_move = code_of(*move));
      if (score >= beta) break;
    }
  }
  table_.store(position.key(), ply, 0, best, Table::bound_of(best, alpha, beta), best_move, raw_estimate);
  return best;
}

}  // namespace qiguan::xiangqi
