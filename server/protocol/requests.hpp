#pragma once

#include "server/protocol/session.hpp"

// One function for each type of request; see Route::read.

namespace qiguan::protocol::requests {

// user_requests.cpp
Task<> ping(Call& call, const Fields& fields);
Task<> auth_guest(Call& call, const Fields& fields);
Task<> auth_resume(Call& call, const Fields& fields);
Task<> user_rename(Call& call, const Fields& fields);

// room_requests.cpp
Task<> room_create(Call& call, const Fields& fields);
Task<> room_join(Call& call, const Fields& fields);
Task<> room_get(Call& call, const Fields& fields);
Task<> room_quick(Call& call, const Fields& fields);
Task<> room_switch(Call& call, const Fields& fields);
Task<> room_ready(Call& call, const Fields& fields);
Task<> room_leave(Call& call, const Fields& fields);
Task<> room_kick(Call& call, const Fields& fields);

// battle_requests.cpp
Task<> battle_move(Call& call, const Fields& fields);
Task<> battle_resign(Call& call, const Fields& fields);
Task<> battle_offer(Call& call, const Fields& fields);
Task<> battle_answer(Call& call, const Fields& fields);

// watch_requests.cpp
Task<> watch_list(Call& call, const Fields& fields);
Task<> watch_join(Call& call, const Fields& fields);
Task<> watch_leave(Call& call, const Fields& fields);
Task<> chat_send(Call& call, const Fields& fields);

// replay_requests.cpp
Task<> replay_get(Call& call, const Fields& fields);
Task<> replay_list(Call& call, const Fields& fields);
Task<> replay_share(Call& call, const Fields& fields);
Task<> replay_export(Call& call, const Fields& fields);

// position_requests.cpp
Task<> position_get(Call& call, const Fields& fields);

// Submits the caller's action to a room, with nothing to add to the reply.
Task<> act(Call& call, std::string room_id, rooms::Action action);

// Adds `room` to the reply. The reply goes out in the same turn of the loop, and so before any later event.
void hand_over(Call& call, const rooms::Room& room);

}  // namespace qiguan::protocol::requests
