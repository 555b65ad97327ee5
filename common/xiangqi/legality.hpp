#pragma once

#include <cstdint>
#include <optional>

#include "common/game/game.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

// What is wrong with a move, in the order in which it is tested.
enum class Fault : std::uint8_t {
  none,
  no_piece,
  not_your_piece,
  wrong_shape,
  palace,
  river,
  pawn_direction,
  path_blocked,
  horse_leg,
  elephant_eye,
  cannon_screen,
  own_piece,
  facing_generals,
  self_check,
};

// These take any two points of the board.
Fault fault_of(const Position& position, Move move);
inline bool is_legal(const Position& position, Move move) {
  return fault_of(position, move) == Fault::none;
}
// Why the move is illegal; nothing if it is legal.
std::optional<game::Objection> objection_to(const Position& position, Move move);

// Whether the move would be legal if it were its piece's turn. Needs a piece on `move.from`.
bool is_legal_for_owner(const Position& position, Move move);

}  // namespace qiguan::xiangqi
