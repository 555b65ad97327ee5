#pragma once

#include <array>
#include <optional>
#include <string>

#include "common/game/outcome.hpp"
#include "server/base/refusal.hpp"
#include "server/base/terms.hpp"
#include "server/base/user.hpp"
#include "server/rpc/json_writer.hpp"

// The objects that many features' messages share. Each function writes fields into the object that is open.

namespace qiguan::rpc {

// Null for an empty text.
std::optional<std::string_view> unless_empty(const std::string& text);

void write_user(JsonWriter& out, const User& user);
// As an object of that name.
void add_user(JsonWriter& out, std::string_view name, const User& user);
void write_players(JsonWriter& out, const std::array<User, 2>& players);
void write_terms(JsonWriter& out, const Terms& terms);
void write_guest_rights(JsonWriter& out, GuestRights rights);
void write_outcome(JsonWriter& out, const game::Outcome& outcome, bool by_admin = false);

void write_error(JsonWriter& out, const Refusal& refusal);
void write_cursor(JsonWriter& out, const std::string& next_cursor);

}  // namespace qiguan::rpc
