#pragma once

#include <cstdint>
#include <optional>

#include "common/xiangqi/position.hpp"

namespace qiguan::xiangqi {

enum class Prospect : std::uint8_t {
  hopeless,  // it has nothing to mate with
  drawn,     // it wins only if the defence is already out of place
  open,
  won,
};

// What the theory of endings says of a side's chances to win, by the material alone.
Prospect prospect_of(const Position& position, Side side);
// Whether one horse, chariot or cannon is all that can attack, and faces two guards at most.
bool is_lone_piece_against_guards(const Position& position);
// For the side to move in such an ending, if theory says that it is won. It hardly varies, as small
// differences would only slow the search for the capture of a guard.
std::optional<int> plain_score_of_win(const Position& position);
// Whether the move, in such an ending, is of an attacker's guard that is out of the way already.
bool is_idle_guard_move(const Position& position, Move move);

}  // namespace qiguan::xiangqi
