#pragma once

#include "server/store/live_store.hpp"
#include "server/store/sql.hpp"

namespace qiguan::store {

// What lua/checkpoint.lua and lua/log_move.lua do in Redis. Needs a transaction.
WriteResult write_room(Sql& sql, const RoomWrite& write);

}  // namespace qiguan::store
