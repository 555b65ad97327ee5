#pragma once

#include <array>

#include "server/base/terms.hpp"
#include "server/rooms/battle.hpp"

namespace qiguan::rooms {

inline constexpr Ms kMaxRefundMs = kSecondMs;  // for one move
inline constexpr Ms kQuotaEarnedMs = 100;      // by each move, up to the full quota

// How long the seat in turn may think, from the start of its turn.
Ms turn_allowance_ms(const Battle& battle, const TimeControl& control);

// The part of a measured lag that the seat in turn is not charged for.
Ms refund_ms(const Battle& battle, Ms lag_ms, Ms quota_ms);

// The total that the seat in turn has left after a move that took `used_ms`.
Ms total_after_move_ms(const Battle& battle, const TimeControl& control, Ms used_ms);

// What the clocks show.
std::array<Ms, 2> clocks_at(const Battle& battle, Ms now_ms);
Ms move_left_ms(const Battle& battle, const TimeControl& control, Ms now_ms);

}  // namespace qiguan::rooms
