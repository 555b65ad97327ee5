#include "server/rooms/decide.hpp"

#include <algorithm>

#include "server/base/overloaded.hpp"

namespace qiguan::rooms {

Decision decide(const Room& room, const Command& command, const Policy& policy, Ms now_ms,
                std::uint64_t chance) {
  const Situation situation{room, command.user_id, command.by_admin, policy, now_ms, chance};
  return std::visit(Overloaded{
                        [&](const EndPause& pause) -> Decision {
                          return Events{Resumed{now_ms - std::max(pause.paused_at, room.changed_at)}};
                        },
                        [](const CatchUp&) -> Decision { return Events{}; },
                        [&](const auto& action) { return decide(situation, action); },
                    },
                    command.action);
}

Refusal not_seated() {
  return {Code::forbidden, "You have no seat in this room.", "not_seated"};
}

Refusal already_seated() {
  return {Code::conflict, "You already have a seat; leave it first.", "already_seated"};
}

Refusal account_needed() {
  return {Code::forbidden, "That needs a registered account.", "account_needed"};
}

Refusal kicked_out() {
  return {Code::forbidden, "You were removed from this room; try again later.", "kicked"};
}

Refusal room_is_full() {
  return {Code::room_full, "Both seats are taken."};
}

Refusal no_battle_is_running() {
  return {Code::wrong_state, "No battle is running in this room."};
}

}  // namespace qiguan::rooms
