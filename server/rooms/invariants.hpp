#pragma once

#include <optional>
#include <string_view>

#include "server/rooms/room.hpp"

namespace qiguan::rooms {

// What is wrong with a room that no series of events could have led to. The invariants hold after each single
// event, and the check takes constant time. Stored rooms are held to them too, so one may be added only if
// every release has kept it.
std::optional<std::string_view> broken_invariant(const Room& room);

// The status that follows from the seats, outside a battle.
Status status_of_seats(const Room& room);

}  // namespace qiguan::rooms
