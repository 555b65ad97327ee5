#pragma once

#include <cstddef>
#include <string_view>

#include "server/rooms/room.hpp"
#include "server/rpc/json_writer.hpp"

namespace qiguan::play {

// What a room's message shows beside the room's own state.
struct Moment {
  const rooms::Policy& policy;
  Ms now_ms = 0;
  std::size_t watchers = 0;
};

// The winning line and the repetition warnings, where there are any.
void write_marks(rpc::JsonWriter& out, const game::Game& game);
void write_view(rpc::JsonWriter& out, const rooms::Room& room, Ms now_ms);
// The view after a move, without the legal moves and what follows from the move itself.
void write_lean_view(rpc::JsonWriter& out, const rooms::Room& room, Ms now_ms);

// With the secrets of the player `viewer_id`, if any; so a frame that is shared must name no viewer.
void write_room(rpc::JsonWriter& out, const rooms::Room& room, const Moment& moment,
                std::string_view viewer_id = {});
// With only as much of the battle as a small board needs.
void write_listed_room(rpc::JsonWriter& out, const rooms::Room& room, const Moment& moment);
// Only those of its fields that a lobby shows.
void write_lobby_room(rpc::JsonWriter& out, const rooms::Room& room, const Moment& moment);

}  // namespace qiguan::play
