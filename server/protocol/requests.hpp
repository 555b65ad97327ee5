#pragma once

#include "server/protocol/session.hpp"

// One function for each type of request; see Route::read.

namespace qiguan::protocol::requests {

// auth_requests.cpp
Task<> auth_guest(Call& call, const Fields& fields);
Task<> auth_resume(Call& call, const Fields& fields);
Task<> auth_register(Call& call, const Fields& fields);
Task<> auth_email_code(Call& call, const Fields& fields);
Task<> auth_login(Call& call, const Fields& fields);
Task<> auth_forgot(Call& call, const Fields& fields);
Task<> auth_reset(Call& call, const Fields& fields);
Task<> auth_qq_start(Call& call, const Fields& fields);
Task<> auth_qq_finish(Call& call, const Fields& fields);
Task<> auth_logout(Call& call, const Fields& fields);

// account_requests.cpp
Task<> email_bind(Call& call, const Fields& fields);
Task<> email_confirm(Call& call, const Fields& fields);
Task<> account_get(Call& call, const Fields& fields);
Task<> account_password(Call& call, const Fields& fields);
Task<> account_delete(Call& call, const Fields& fields);

// user_requests.cpp
Task<> user_get(Call& call, const Fields& fields);
Task<> user_rename(Call& call, const Fields& fields);
Task<> user_avatar(Call& call, const Fields& fields);
Task<> user_block(Call& call, const Fields& fields);
Task<> leaderboard_get(Call& call, const Fields& fields);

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

// lobby_requests.cpp
Task<> lobby_tables(Call& call, const Fields& fields);
Task<> lobby_online(Call& call, const Fields& fields);
Task<> match_join(Call& call, const Fields& fields);
Task<> match_leave(Call& call, const Fields& fields);
Task<> invite_send(Call& call, const Fields& fields);
Task<> invite_answer(Call& call, const Fields& fields);

// watch_requests.cpp
Task<> watch_list(Call& call, const Fields& fields);
Task<> watch_join(Call& call, const Fields& fields);
Task<> watch_leave(Call& call, const Fields& fields);
Task<> watch_users(Call& call, const Fields& fields);
Task<> watch_mute(Call& call, const Fields& fields);
Task<> watch_kick(Call& call, const Fields& fields);
Task<> watch_guests(Call& call, const Fields& fields);
// Runs a task that mutes or kicks the user, and makes that hold for new guests at their addresses too.
Task<> with_new_guests(Call& call, std::string room_id, std::string user_id, Task<> sanction);

// watch_link_requests.cpp
Task<> watch_link(Call& call, const Fields& fields);
using ReadRequest = decltype(Route::read);
Task<> read_with_watch_id(Call& call, const Fields& fields, ReadRequest read);
// Lets a watcher's request name a private room by its watch id.
template <ReadRequest Read>
Task<> or_watch_id(Call& call, const Fields& fields) {
  return read_with_watch_id(call, fields, Read);
}

// chat_requests.cpp
Task<> chat_send(Call& call, const Fields& fields);
Task<> chat_history(Call& call, const Fields& fields);
Task<> chat_phrases(Call& call, const Fields& fields);
Task<> report_send(Call& call, const Fields& fields);

// replay_requests.cpp
Task<> replay_get(Call& call, const Fields& fields);
Task<> replay_list(Call& call, const Fields& fields);
Task<> replay_share(Call& call, const Fields& fields);
Task<> replay_export(Call& call, const Fields& fields);
// An ended battle, if the caller may see it.
Task<store::BattleRecord> replay_for(Call& call, std::string battle_id);

// position_requests.cpp
Task<> position_get(Call& call, const Fields& fields);

// library_requests.cpp
Task<> library_paste(Call& call, const Fields& fields);
Task<> library_upload(Call& call, const Fields& fields);
Task<> library_chunk(Call& call, const Fields& fields);
Task<> library_import(Call& call, const Fields& fields);
Task<> library_save(Call& call, const Fields& fields);
Task<> library_set_private(Call& call, const Fields& fields);
Task<> library_delete(Call& call, const Fields& fields);
Task<> library_get(Call& call, const Fields& fields);
Task<> library_export(Call& call, const Fields& fields);
Task<> library_search(Call& call, const Fields& fields);
Task<> library_moves(Call& call, const Fields& fields);
library::GameId read_record_id(const Fields& fields);

// computer_requests.cpp
Task<> bot_add(Call& call, const Fields& fields);
Task<> bot_play(Call& call, const Fields& fields);
Task<> bot_duel(Call& call, const Fields& fields);
Task<> bot_hint(Call& call, const Fields& fields);
Task<> position_analyse(Call& call, const Fields& fields);
Task<> review_start(Call& call, const Fields& fields);
Task<> review_get(Call& call, const Fields& fields);

// admin_requests.cpp
Task<> admin_mute(Call& call, const Fields& fields);
Task<> admin_ban(Call& call, const Fields& fields);
Task<> admin_sanctions(Call& call, const Fields& fields);
Task<> admin_find_users(Call& call, const Fields& fields);
Task<> admin_guests(Call& call, const Fields& fields);
Task<> admin_abort(Call& call, const Fields& fields);
Task<> admin_tables(Call& call, const Fields& fields);
Task<> admin_close_table(Call& call, const Fields& fields);
Task<> admin_announce(Call& call, const Fields& fields);
Task<> admin_reports(Call& call, const Fields& fields);
Task<> admin_resolve(Call& call, const Fields& fields);
Task<> admin_open_table(Call& call, const Fields& fields);
Task<> admin_export(Call& call, const Fields& fields);
Task<> admin_password(Call& call, const Fields& fields);
Task<> admin_audit(Call& call, const Fields& fields);

// site_requests.cpp
Task<> ping(Call& call, const Fields& fields);
Task<> site_get(Call& call, const Fields& fields);
Task<> site_releases(Call& call, const Fields& fields);

// requests.cpp: what several of them share.

// Submits the caller's action to a room, with nothing to add to the reply.
Task<> act(Call& call, std::string room_id, rooms::Action action);

// Adds `room` to the reply. The reply goes out in the same turn of the loop, and so before any later event.
void hand_over(Call& call, const rooms::Room& room);

// Adds `rooms` and `cursor`.
Task<> list_rooms(const Hall& hall, JsonWriter& out, Task<Page<rooms::RoomView>> listing);
// Adds the caller as `user`.
void reply_with_user(Call& call);

// Whether the caller, or that user, is an admin. While the database is down, nobody is.
Task<bool> is_admin(Call& call);
Task<bool> is_admin(Call& call, User user);
moderation::Deed deed_of(const Call& call, std::string note = {});

bool is_watching(const Call& call, const std::string& room_id);
// A `reason` or a `note`; empty if it is absent.
std::string read_remark(const Fields& fields, const char* name);
GuestRights read_guest_rights(const Fields& fields);
std::string read_new_password(const Fields& fields);
std::string read_email(const Fields& fields);
std::string read_code(const Fields& fields);

// Calls `start` when the request's turn has come, as only then is it known who is logged in, and runs its
// task.
template <class Start>
Task<> in_turn(Start start) {
  co_await start();
}

}  // namespace qiguan::protocol::requests
