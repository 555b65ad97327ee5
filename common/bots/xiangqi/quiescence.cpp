#include <algorithm>
#include <cstdlib>

#include "common/bots/xiangqi/knowledge.hpp"
#include "common/bots/xiangqi/search.hpp"
#include "common/xiangqi/check.hpp"
#include "common/xiangqi/movegen.hpp"

namespace qiguan::xiangqi {

// Plays out captures and answers to check, so that no position is judged in the middle of an exchange.
int Search::quiesce(int alpha, int beta, bool checked) {
  const int ply = path_.ply();
  lines_.clear(ply);
  if (!meter_->admit()) return 0;
  if (const auto score = score_by_rule(checked)) return *score;
  const Position& position = path_.position();
  const auto known = table_.find(position.key(), ply);
  if (known && beta - alpha == 1 && known->settles(alpha, beta)) return known->score;

  int raw_estimate = 0;
  if (!checked) raw_estimate = known ? known->estimate : knowledge_->evaluate(position);
  const int standing = checked ? bots::loss_at(ply) : corrected(raw_estimate);
  int best = standing;
  bots::MoveCode best_move = bots::kNoMove;
  if (best < beta) {
    MovePicker picker(path_, knowledge_->experience,
                      checked ? legal_moves(position) : legal_captures(position),
                      known ? known->move : bots::kNoMove);
    if (!checked) picker.skip_quiet_moves();
    for (int tried = 0; const std::optional<Move> move = picker.next();) {
      const Piece victim = position.at(move->to);
      if (best > -bots::kLargestEstimate && (!victim || picker.loses_material() || tried >= 3)) break;
      if (!checked && standing + kPlainValues[victim.kind()] * 5 / 4 + 130 <= alpha) continue;
      ++tried;
      play(*move);
      const int score = -quiesce(-beta, -std::max(alpha, best), in_check(position));
      path_.take_back();
      if (meter_->spent()) return 0;
      if (score <= best) continue;
      best = score;
      if (score > alpha) lines_.extend(ply, best_move = code_of(*move));
      if (score >= beta) break;
    }
  }
  // A verdict on repetition holds for this path only.
  if (std::abs(best) != bots::kLargestEstimate) {
    table_.store(position.key(), ply, 0, best, bots::Table::bound_of(best, alpha, beta), best_move,
                 raw_estimate, known && known->principal);
  }
  return best;
}

}  // namespace qiguan::xiangqi
