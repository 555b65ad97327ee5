#pragma once

#include <optional>

#include "server/rooms/room.hpp"

namespace qiguan::rooms {

// When the room next needs an Expire. It follows from the state alone, so a stale timer can do no harm.
Ms next_deadline(const Room& room, const Policy& policy);

// Nothing while the seat's user is online, or in a battle against the computer.
std::optional<Ms> grace_left_ms(const Room& room, int seat, const Policy& policy, Ms now_ms);

// Nothing unless the countdown runs.
std::optional<Ms> countdown_left_ms(const Room& room, const Policy& policy, Ms now_ms);

}  // namespace qiguan::rooms
