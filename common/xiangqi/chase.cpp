#include "common/xiangqi/chase.hpp"

#include <array>

#include "common/xiangqi/check.hpp"
#include "common/xiangqi/legality.hpp"

namespace qiguan::xiangqi {
namespace {

// The attackers of one piece.
struct Pressure {
  PieceSet can_capture = 0;
  PieceSet threatening = 0;
};

bool may_be_chased_for_ever(Piece piece, Square square) {
  return piece.kind() == kGeneral || (piece.kind() == kPawn && !across_river(piece.side(), square));
}

bool can_be_recaptured(Position& position, Move capture) {
  const PieceId first = first_id(position.at(capture.to).side(), kGeneral);
  const Undo undo = position.play(capture);
  bool found = false;
  for (PieceId id = first; id < first + kPiecesPerSide && !found; ++id) {
    const Square from = position.square_of(id);
    found = from != kNowhere && is_legal_for_owner(position, {from, capture.to});
  }
  position.take_back(undo);
  return found;
}

bool is_threat(Position& position, Move capture) {
  const PieceKind attacker = position.at(capture.from).kind();
  const PieceKind victim = position.at(capture.to).kind();
  if (attacker == kGeneral || attacker == kPawn) return false;
  const bool offers_exchange = attacker == victim && is_legal_for_owner(position, {capture.to, capture.from});
  if (offers_exchange) return false;
  const bool wins_chariot = victim == kChariot && (attacker == kHorse || attacker == kCannon);
  return wins_chariot || !can_be_recaptured(position, capture);
}

// By the id of the piece under pressure. The position is left as it was.
std::array<Pressure, kPieceIdCount> pressure_from(Position& position, Side side) {
  std::array<Pressure, kPieceIdCount> pressure{};
  const PieceId first_attacker = first_id(side, kGeneral);
  const PieceId first_victim = first_id(opponent(side), kGeneral);
  for (PieceId victim = first_victim; victim < first_victim + kPiecesPerSide; ++victim) {
    const Square to = position.square_of(victim);
    if (to == kNowhere || may_be_chased_for_ever(position.at(to), to)) continue;
    for (PieceId attacker = first_attacker; attacker < first_attacker + kPiecesPerSide; ++attacker) {
      const Square from = position.square_of(attacker);
      if (from == kNowhere || !is_legal_for_owner(position, {from, to})) continue;
      pressure[victim].can_capture |= only(attacker);
      if (is_threat(position, {from, to})) pressure[victim].threatening |= only(attacker);
    }
  }
  return pressure;
}

}  // namespace

Aggression play_and_classify(Position& position, Move move) {
  const Side mover = position.turn();
  const auto before = pressure_from(position, mover);
  position.play(move);
  if (in_check(position)) return {.checks = true};

  const auto after = pressure_from(position, mover);
  Aggression aggression;
  for (PieceId id = 0; id < kPieceIdCount; ++id) {
    if (before[id].threatening != 0 || after[id].threatening == 0) continue;
    aggression.chased |= only(id);
    if ((after[id].threatening & ~before[id].can_capture) != 0) aggression.chased_directly |= only(id);
  }
  return aggression;
}

}  // namespace qiguan::xiangqi
