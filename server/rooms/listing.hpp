#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/rooms/room.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::rooms {

// Public rooms in battle, newest first.
inline constexpr const char* kBattleList = "battles";
// The rooms where the computer plays itself, or is about to.
inline constexpr const char* kDuelList = "duels";
// Public rooms where one player waits, online, longest waiting first; of all games if `game` is empty.
std::string table_list(std::string_view game);
// The rooms that quick join may pick, longest waiting first.
std::string waiting_list(std::string_view game, bool rated);

std::vector<store::Listing> listings_of(const Room& room);
std::string room_id_in(const std::string& entry);

}  // namespace qiguan::rooms
