#pragma once

#include <cstddef>
#include <string>

#include "server/chat/message.hpp"
#include "server/protocol/json_writer.hpp"
#include "server/rooms/room.hpp"
#include "server/store/battle_table.hpp"

// The objects that messages are made of. Each function writes fields into the object that is open.

namespace qiguan::protocol {

// What a room's message shows beside the room's own state.
struct Moment {
  const rooms::Policy& policy;
  Ms now_ms = 0;
  std::size_t watchers = 0;
};

// Null for an empty text.
std::optional<std::string_view> unless_empty(const std::string& text);

bool is_deleted(const User& user);
void write_user(JsonWriter& out, const User& user);
void write_chat(JsonWriter& out, const chat::Message& message);
void write_guest_rights(JsonWriter& out, GuestRights rights);
void write_ratings(JsonWriter& out, const store::BattleHead& battle);
void write_outcome(JsonWriter& out, const game::Outcome& outcome, bool by_admin = false);
// The winning line and the repetition warnings, where there are any.
void write_marks(JsonWriter& out, const game::Game& game);
void write_view(JsonWriter& out, const rooms::Room& room, Ms now_ms);

void write_room(JsonWriter& out, const rooms::Room& room, const Moment& moment);
// With only as much of the battle as a small board needs.
void write_listed_room(JsonWriter& out, const rooms::Room& room, const Moment& moment);

void write_replay(JsonWriter& out, const store::BattleRecord& battle);
void write_listed_replay(JsonWriter& out, const store::BattleHead& head);

void write_error(JsonWriter& out, const Refusal& refusal);
void write_cursor(JsonWriter& out, const std::string& next_cursor);

}  // namespace qiguan::protocol
