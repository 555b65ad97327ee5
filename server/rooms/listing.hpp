#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/rooms/room.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::rooms {

// Public rooms in battle, newest first.
inline constexpr const char* battle_list = "battles";
// The rooms that quick join may pick, longest waiting first.
std::string waiting_list(std::string_view game, bool rated);

std::optional<store::Listing> listing_of(const Room& room);
std::string room_id_in(const std::string& entry);

}  // namespace qiguan::rooms
