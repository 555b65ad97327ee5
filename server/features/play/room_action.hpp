#pragma once

#include <string>

#include "server/rooms/rooms.hpp"
#include "server/rpc/registry.hpp"

namespace qiguan::play {

// A request that is one command to a room.
template <class Action>
struct RoomAction {
  std::string room_id;
  Action action;
};

// Runs it as the caller's, with nothing to add to the reply.
template <class Action>
Task<> submit_action(rooms::Rooms& rooms, Caller& caller, RoomAction<Action>& request,
                     JsonWriter& /*reply*/) {
  rooms::Command command{caller.user().id, std::move(request.action)};
  co_await rooms.submit(std::move(request.room_id), std::move(command));
}

}  // namespace qiguan::play
