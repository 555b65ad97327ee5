#include "server/rooms/clocks.hpp"

#include <algorithm>

namespace qiguan::rooms {

Ms turn_allowance_ms(const Battle& battle, const TimeControl& control) {
  const Ms total = battle.clocks_ms[battle.turn()];
  if (battle.awaits_first_move())
    return std::min(battle.no_show_ms + battle.added_ms, total + control.byoyomi_ms);
  const Ms cap = control.move_ms + battle.added_ms;
  return control.move_ms > 0 && cap < total ? cap : total + control.byoyomi_ms;
}

Ms refund_ms(const Battle& battle, Ms lag_ms, Ms quota_ms) {
  const Ms quota_left = quota_ms - battle.sides[battle.turn()].lag_spent_ms;
  return std::max<Ms>(0, std::min({lag_ms, kMaxRefundMs, quota_left}));
}

Ms total_after_move_ms(const Battle& battle, const TimeControl& control, Ms used_ms) {
  const Ms left = battle.clocks_ms[battle.turn()] - used_ms;
  if (left <= 0 && control.byoyomi_ms > 0) return 0;  // byoyomi is for good
  // A move that came before the flag fell never leaves an empty clock.
  return std::max<Ms>(left, 1) + control.increment_ms;
}

std::array<Ms, 2> clocks_at(const Battle& battle, Ms now_ms) {
  std::array<Ms, 2> clocks = battle.clocks_ms;
  if (battle.outcome.over()) return clocks;
  Ms& running = clocks[battle.turn()];
  running = std::max<Ms>(0, running - (battle.paused_at.value_or(now_ms) - battle.turn_started_at));
  return clocks;
}

Ms move_left_ms(const Battle& battle, const TimeControl& control, Ms now_ms) {
  if (battle.outcome.over()) return 0;
  return std::max<Ms>(
      0, battle.turn_started_at + turn_allowance_ms(battle, control) - battle.paused_at.value_or(now_ms));
}

}  // namespace qiguan::rooms
