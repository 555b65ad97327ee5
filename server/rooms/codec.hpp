#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/rooms/events.hpp"
#include "server/rooms/room.hpp"

// How a room is written in the live store. Later releases must go on reading what this one writes: add fields
// with defaults, and raise the format for anything that this release could not read.

namespace qiguan::rooms {

std::string encode_checkpoint(const Room& room);
std::string encode_move(const Moved& moved, Ms at);

// The room of a checkpoint, after the moves logged since. Throws std::runtime_error with the cause.
Room decode_room(std::string_view checkpoint, const std::vector<std::string>& moves = {});

}  // namespace qiguan::rooms
