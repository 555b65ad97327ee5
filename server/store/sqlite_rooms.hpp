#pragma once

#include "server/store/live_store.hpp"
#include "server/store/sql.hpp"

namespace qiguan::store {

// As in LiveStore. They need a transaction.
WriteResult write_room(Sql& sql, const RoomWrite& write);
std::vector<StoredRoom> adopt_rooms(Sql& sql, const std::string& node, Orphans kind, std::size_t limit,
                                    std::int64_t least_epoch);
std::vector<StoredRoom> peek_rooms(Sql& sql, const std::vector<std::string>& room_ids);
std::int64_t seq_of_room(Sql& sql, const std::string& room_id);

}  // namespace qiguan::store
