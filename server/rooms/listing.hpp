#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/rooms/room.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::rooms {

// Public rooms in battle, newest first.
inline constexpr const char* kBattleList = "battles";
// For admins: tables with someone seated and no battle yet. Private ones only if an admin opened them.
inline constexpr const char* kUnstartedList = "unstarted";
bool is_unstarted(const Room& room);
// The rooms where the computer plays itself, or is about to.
inline constexpr const char* kDuelList = "duels";
// Public rooms where one player waits, online, longest waiting first; of all games if `game` is empty.
std::string table_list(std::string_view game);
// The tables that quick join may pick, longest waiting first: those with these terms' game, rule, opening and
// rating, at any clock that suits_any_player(),
std::string waiting_list(const Terms& terms);
// those that also have their clock,
std::string waiting_list_by_clock(const Terms& terms);
// and those of them for which awaits_any_opponent().
std::string quick_join_list(const Terms& terms);

// Whether one who named no clock may be seated under these terms. Leaving a rated battle costs points, so it
// must not be a long one.
bool suits_any_player(const Terms& terms);
// Whether someone who came by quick join waits here, whom the queue may give an opponent.
bool awaits_any_opponent(const Room& room);

std::vector<store::Listing> listings_of(const Room& room);
std::string room_id_in(const std::string& entry);

}  // namespace qiguan::rooms
