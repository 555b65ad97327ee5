#include "common/bots/xiangqi/exchange.hpp"

#include <algorithm>

#include "common/bots/xiangqi/point_set.hpp"
#include "common/bots/xiangqi/terms.hpp"

namespace qiguan::xiangqi {
namespace {

Square cheapest_attacker(const Position& position, Side side, Square target) {
#pragma GCC unroll 7
  for (const PieceKind kind : {kPawn, kAdvisor, kElephant, kHorse, kCannon, kChariot, kGeneral}) {
    if (kind <= kElephant && across_river(side, target)) continue;
    for (PieceId id = first_id(side, kind); id < first_id(side, kind) + full_count(kind); ++id) {
      const Square from = position.square_of(id);
      if (from == kNowhere) continue;
      const bool in_line = file_of(from) == file_of(target) || rank_of(from) == rank_of(target);
      if ((kind == kChariot || kind == kCannon) && !in_line) continue;
      if ((attacks(position, side, kind, from) & kPoint[target]) != 0) return from;
    }
  }
  return kNowhere;
}

}  // namespace

int exchange_gain(Position& position, Move move) {
  constexpr int kGeneralLost = 10'000;
  const Piece mover = position.at(move.from);
  const Undo undo = position.play(move);
  int gain = undo.captured ? kPlainValues[undo.captured.kind()] : 0;
  if (const Square from = cheapest_attacker(position, opponent(mover.side()), move.to); from != kNowhere) {
    gain -= mover.kind() == kGeneral ? kGeneralLost : std::max(exchange_gain(position, {from, move.to}), 0);
  }
  position.take_back(undo);
  return gain;
}

}  // namespace qiguan::xiangqi
