#include "common/bots/xiangqi/search.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "common/bots/xiangqi/endings.hpp"
#include "common/bots/xiangqi/knowledge.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/movegen.hpp"

namespace qiguan::xiangqi {

using bots::Table;

Search::Search(Path path, const Weights& weights, Table& table)
    : Search(std::move(path), std::make_shared<Knowledge>(weights), table) {}

Search::Search(Path path, std::shared_ptr<Knowledge> knowledge, Table& table)
    : path_(std::move(path)),
      knowledge_(std::move(knowledge)),
      table_(table),
      is_exhaustive_(knowledge_->has_network() && is_lone_piece_against_guards(path_.position())) {
  frames_[0].estimate = knowledge_->evaluate(path_.position());
}

int Search::glance(Move move) {
  path_.play(move);
  const Position& position = path_.position();
  const int score = legal_moves(position).empty()
                        ? bots::loss_at(1)
                        : score_by_rule(in_check(position)).value_or(faded(knowledge_->evaluate(position)));
  path_.take_back();
  return -score;
}

bots::ScoredLine Search::after(Move move, int depth, int alpha, int beta, bots::Meter& meter) {
  meter_ = &meter;
  root_depth_ = depth;
  play(move);
  const int score = -search({depth - 1, -beta, -alpha, in_check(path_.position()), beta - alpha == 1});
  path_.take_back();
  lines_.extend(0, code_of(move));
  return {score, {lines_.from(0).begin(), lines_.from(0).end()}};
}

void Search::play(Move move) {
  table_.prefetch(path_.position().key_after(move));
  path_.play(move);
}

std::optional<int> Search::score_by_rule(bool checked) {
  const int ply = path_.ply();
  frames_[ply].blames_since = ply;
  if (path_.plies_to_quiet_limit() <= 0)
    return legal_moves(path_.position()).empty() ? bots::loss_at(ply) : 0;
  if (ply >= bots::kMaxPly) return checked ? 0 : knowledge_->evaluate(path_.position());
  const std::optional<int> score = path_.repetition_score();
  if (score.value_or(0) != 0) {
    const int since = path_.ply_of_first_occurrence();
    for (int above = std::max(since + 1, 0); above <= ply; ++above)
      frames_[above].blames_since = std::min(frames_[above].blames_since, since);
  }
  return score;
}

// A lead shrinks as the no-capture limit nears, so that the leader makes progress.
int Search::faded(int estimate) const {
  return estimate * (std::min(path_.plies_to_quiet_limit(), kQuietPlyLimit) + kQuietPlyLimit / 2) /
         (3 * kQuietPlyLimit / 2);
}

int Search::corrected(int raw_estimate) const {
  if (const auto score = is_exhaustive_ ? plain_score_of_win(path_.position()) : std::nullopt) return *score;
  return std::clamp(faded(raw_estimate) + knowledge_->corrections.of(path_), 1 - bots::kLargestEstimate,
                    bots::kLargestEstimate - 1);
}

int Search::search(Node node) {
  if (node.depth <= 0) return quiesce(node.alpha, node.beta, node.checked);
  const int ply = path_.ply();
  lines_.clear(ply);
  if (!meter_->admit()) return 0;
  if (const auto score = score_by_rule(node.checked)) return *score;
  if (node.alpha >= bots::win_at(ply + 1)) return node.alpha;
  if (node.beta <= bots::loss_at(ply)) return node.beta;

  node.known = table_.find(path_.position().key(), ply);
  if (node.known) {
    const bool trusted =
        !node.principal && node.excluded == bots::kNoMove && path_.plies_to_quiet_limit() > 10;
    if (trusted && node.known->depth >= node.depth && node.known->settles(node.alpha, node.beta))
      return node.known->score;
    node.was_principal |= node.known->principal;
  }
  estimate(node);
  frames_[ply + 2].cuts = 0;
  knowledge_->experience.forget_killers(ply + 1);
  if (const auto score = cut_without_moving(node)) return *score;
  // What has not been worth a visit before is probably not worth a deep one now.
  if (node.depth >= 4 && node.table_move() == bots::kNoMove && (node.principal || node.expects_cut))
    --node.depth;
  return search_moves(node);
}

void Search::estimate(Node& node) {
  const int ply = path_.ply();
  if (node.checked) {
    frames_[ply].estimate = ply >= 2 ? frames_[ply - 2].estimate : 0;
    return;
  }
  node.raw_estimate = node.known ? node.known->estimate : knowledge_->evaluate(path_.position());
  node.estimate = frames_[ply].estimate = corrected(node.raw_estimate);
  node.improving = ply >= 2 && node.estimate > frames_[ply - 2].estimate;
  if (node.known && !bots::is_decided(node.known->score) && node.known->settles(node.estimate, node.estimate))
    node.estimate = node.known->score;
}

int Search::search_moves(const Node& node) {
  const int ply = path_.ply();
  const Position& position = path_.position();
  const MoveList moves = legal_moves(position);
  MovePicker picker(path_, knowledge_->experience, moves, node.table_move());
  std::array<Move, 32> failed;
  std::size_t failed_count = 0;
  int alpha = node.alpha;
  int best = bots::loss_at(ply);
  bots::MoveCode best_move = bots::kNoMove;
  const int most_quiet_moves = (5 + node.depth * node.depth) * (node.improving ? 3 : 2) / 3;

  for (int count = 0; const std::optional<Move> move = picker.next();) {
    if (code_of(*move) == node.excluded) continue;
    const int tried = count++;
    const int reduced = reduction(node, *move, tried);
    if (best > -bots::kLargestEstimate && !node.checked) {
      if (count >= most_quiet_moves) picker.skip_quiet_moves();
      if (is_futile(node, *move, reduced, picker)) continue;
    }
    int depth = node.depth - 1 + (node.checked && moves.size() == 1 && ply < 2 * root_depth_);
    if (code_of(*move) == node.table_move() && moves.size() > 1) {
      const Singularity found = singularity(node);
      if (found.cut) return *found.cut;
      depth += found.extension;
    }
    play(*move);
    const int score = search_played(node, depth, reduced, alpha, tried == 0);
    path_.take_back();
    if (meter_->spent()) return 0;

    best = std::max(best, score);
    if (score > alpha) {
      alpha = score;
      best_move = code_of(*move);
      if (node.principal) lines_.extend(ply, best_move);
    } else if (failed_count < failed.size()) {
      failed[failed_count++] = *move;
    }
    if (score >= node.beta) break;
  }

  if (best_move != bots::kNoMove) {
    knowledge_->experience.learn(path_, move_of(best_move), std::span(failed).first(failed_count),
                                 node.depth);
  } else if (node.expects_cut && !path_.has_just_captured()) {
    knowledge_->experience.credit_last_move(path_, node.depth);
  }
  frames_[ply].cuts += best >= node.beta;
  if (node.excluded == bots::kNoMove) remember(node, best, best_move);
  return best;
}

// Searches the move just played from `node`: shallow and narrow at first, and fully only if it proves good.
int Search::search_played(const Node& node, int depth, int reduced, int alpha, bool first) {
  const bool checks = in_check(path_.position());
  const int shallow = std::clamp(depth - reduced + checks, std::min(depth, 1), depth);
  int score = alpha + 1;
  if (shallow < depth) score = -search({shallow, -alpha - 1, -alpha, checks, true});
  if (score > alpha && !(first && node.principal))
    score = -search({depth, -alpha - 1, -alpha, checks, !node.expects_cut});
  if (score > alpha && node.principal) score = -search({depth, -node.beta, -alpha, checks});
  return score;
}

void Search::remember(const Node& node, int best, bots::MoveCode best_move) {
  const int ply = path_.ply();
  const Position& position = path_.position();
  const Table::Bound bound = Table::bound_of(best, node.alpha, node.beta);
  // A verdict on a cycle that began above this node need not hold for another way here: only the move is
  // kept.
  if (std::abs(best) == bots::kLargestEstimate && frames_[ply].blames_since < ply) {
    table_.store(position.key(), ply, 0, -bots::kLargestEstimate, Table::kAtLeast, best_move,
                 node.raw_estimate);
    return;
  }
  table_.store(position.key(), ply, node.depth, best, bound, best_move, node.raw_estimate,
               node.was_principal);

  const int error = best - frames_[ply].estimate;
  const bool by_capture = best_move != bots::kNoMove && position.at(move_of(best_move).to);
  const bool is_shown = (bound & (error > 0 ? Table::kAtLeast : Table::kAtMost)) != 0;
  if (!node.checked && !by_capture && is_shown) knowledge_->corrections.learn(path_, error, node.depth);
}

}  // namespace qiguan::xiangqi
