// What the search leaves out, looks at less deeply, or extends.

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "common/bots/xiangqi/endings.hpp"
#include "common/bots/xiangqi/exchange.hpp"
#include "common/bots/xiangqi/knowledge.hpp"
#include "common/bots/xiangqi/search.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/movegen.hpp"

namespace qiguan::xiangqi {
namespace {

// Reductions are added up in fractions of a ply.
constexpr int kPly = 64;

// By depth and by the number of moves tried before.
const auto kLateMoveReductions = [] {
  std::array<std::array<std::int16_t, 64>, 64> parts{};
  for (int depth = 1; depth < 64; ++depth) {
    for (int tried = 1; tried < 64; ++tried)
      parts[depth][tried] =
          static_cast<std::int16_t>(kPly * (0.6 + std::log(depth) * std::log(tried + 1) / 2.3));
  }
  return parts;
}();

int late_move_reduction(int depth, int tried) {
  return kLateMoveReductions[std::min(depth, 63)][std::min(tried, 63)];
}

bool has_mobile_piece(const Position& position, Side side) {
  for (PieceId id = first_id(side, kHorse); id < first_id(side, kPawn); ++id) {
    if (position.square_of(id) != kNowhere) return true;
  }
  return false;
}

bool gives_check(Position& position, Move move) {
  const Square general = position.general(opponent(position.turn()));
  const auto is_near = [&](Square square, int distance) {
    const int files = std::abs(file_of(square) - file_of(general));
    const int ranks = std::abs(rank_of(square) - rank_of(general));
    return files * ranks == 0 || files + ranks == distance;
  };
  // In line with him, on the leg of a horse or a horse's move away: few moves are any of these.
  if (!is_near(move.from, 2) && !is_near(move.to, 3)) return false;
  const Undo undo = position.play(move);
  const bool checks = in_check(position);
  position.take_back(undo);
  return checks;
}

}  // namespace

// Settles a node that stands so well that even passing would do, or so badly that only a capture could help.
std::optional<int> Search::cut_without_moving(const Node& node) {
  if (node.principal || node.checked || node.excluded != bots::kNoMove || bots::is_decided(node.beta))
    return std::nullopt;
  const int surplus = node.estimate - node.beta;
  if (node.depth <= 3 && surplus < -300 * node.depth) {
    if (const int score = quiesce(node.alpha, node.beta, false); score <= node.alpha) return score;
  }
  // Without a horse, chariot or cannon, having to move is often what loses.
  if (!has_mobile_piece(path_.position(), path_.position().turn())) return std::nullopt;
  const int margin = 68 * node.depth - 52 * node.improving + 30 * node.was_principal;
  if (node.depth <= 8 && surplus >= margin) return node.beta + surplus / 2;
  if (const auto score = cut_by_passing(node)) return score;
  return cut_by_capturing(node);
}

// Null-move pruning. Against guards alone a waiting move is what wins, and a horse has none.
std::optional<int> Search::cut_by_passing(const Node& node) {
  const int surplus = node.estimate - node.beta;
  const Position& position = path_.position();
  if (surplus < 0 || node.depth < 2 || !path_.move_ago(1) ||
      !has_mobile_piece(position, opponent(position.turn())))
    return std::nullopt;
  path_.pass();
  const int depth = node.depth - 4 - node.depth / 3 - std::min(surplus / 180, 3);
  const int score = -search({depth, -node.beta, -node.alpha, false, !node.expects_cut});
  path_.take_back_pass();
  if (score < node.beta) return std::nullopt;
  return bots::is_decided(score) ? node.beta : score;
}

// ProbCut: a capture that wins by far in a shallow search would win in a deep one.
std::optional<int> Search::cut_by_capturing(const Node& node) {
  const int beta = node.beta + 190 - 50 * node.improving;
  if (node.depth < 5 || bots::is_decided(beta) || (node.known && node.known->score < beta))
    return std::nullopt;
  Position& position = path_.position();
  for (const Move move : legal_captures(position)) {
    if (!exchange_gains(position, move, std::max(beta - frames_[path_.ply()].estimate, 0))) continue;
    play(move);
    const bool checks = in_check(position);
    int score = -quiesce(-beta, 1 - beta, checks);
    if (score >= beta) score = -search({node.depth - 4, -beta, 1 - beta, checks, !node.expects_cut});
    path_.take_back();
    if (score < beta || meter_->spent()) continue;
    if (bots::is_decided(score)) return score;
    table_.store(position.key(), path_.ply(), node.depth - 3, score, bots::Table::kAtLeast, code_of(move),
                 node.raw_estimate, node.was_principal);
    return score - (beta - node.beta);
  }
  return std::nullopt;
}

// The table's move is extended if no other comes near it. If others are good enough too, the node is settled.
Search::Singularity Search::singularity(const Node& node) {
  const bots::Table::Entry& known = *node.known;
  if (is_exhaustive_ || node.depth < 6 || known.depth + 3 < node.depth ||
      known.bound == bots::Table::kAtMost || bots::is_decided(known.score) ||
      path_.ply() >= 2 * root_depth_) {
    return {};
  }
  const int beta = known.score - node.depth * 3 / 2;
  const int blames_since = frames_[path_.ply()].blames_since;
  const int score =
      search({(node.depth - 1) / 2, beta - 1, beta, node.checked, node.expects_cut, known.move});
  frames_[path_.ply()].blames_since = blames_since;
  if (score < beta) return {.extension = 1 + (!node.principal && score < beta - 25)};
  if (score >= node.beta && !node.principal && !bots::is_decided(score)) return {.cut = score};
  return {.extension = known.score >= node.beta || node.expects_cut ? -2 : 0};
}

// Whether a move near the leaves has done too badly before, can't gain enough or gives too much away.
bool Search::is_futile(const Node& node, Move move, int reduced, MovePicker& picker) {
  Position& position = path_.position();
  if (position.at(move.to))
    return picker.loses_material() && !exchange_gains(position, move, -120 * node.depth);
  if (is_exhaustive_ && is_idle_guard_move(position, move)) return true;
  const int depth = std::max(node.depth - 1 - reduced, 0);
  if (depth > 7) return false;
  const bool gives_away =
      picker.may_be_attacked(move.to) && !exchange_gains(position, move, -25 * depth * depth);
  const bool hopeless = frames_[path_.ply()].estimate + 110 + 75 * depth <= node.alpha ||
                        knowledge_->experience.merit(path_, move) < -2500 * node.depth;
  if (!gives_away && !hopeless) return false;
  return !gives_check(position, move) || (gives_away && !exchange_gains(position, move, -200 * node.depth));
}

int Search::reduction(const Node& node, Move move, int tried) const {
  if (is_exhaustive_ || node.depth < 2 || tried < 1 + node.principal) return 0;
  const Position& position = path_.position();
  const bool table_move_captures =
      node.table_move() != bots::kNoMove && position.at(move_of(node.table_move()).to);
  int parts = late_move_reduction(node.depth, tried) + (node.improving ? 0 : kPly / 2) +
              (node.expects_cut ? kPly * 5 / 4 : 0) - kPly * 3 / 4 * (node.principal + node.was_principal) -
              (node.checked ? kPly : 0) + (frames_[path_.ply() + 1].cuts > 3 ? kPly * 3 / 4 : 0);
  parts += position.at(move.to) ? -kPly * 3 / 2 : table_move_captures * kPly * 3 / 4;
  parts -= knowledge_->experience.merit(path_, move) * kPly / (Experience::kLimit * 3 / 4);
  return std::max(parts / kPly, 0);
}

int Search::root_reduction(Move move, int depth, int tried) const {
  if (is_exhaustive_ || depth < 4 || tried < 2 || path_.position().at(move.to)) return 0;
  return std::clamp(late_move_reduction(depth, tried) / kPly - 1, 0, depth - 3);
}

}  // namespace qiguan::xiangqi
