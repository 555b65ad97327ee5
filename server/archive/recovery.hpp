#pragma once

#include <cstdint>
#include <vector>

#include "server/archive/archiver.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::archive {

// A room that comes back from the database, or from a restarted Redis, skips this many seqs for each start of
// a node since it was saved, which takes it past any that clients saw and the store did not.
inline constexpr std::int64_t kSeqJump = 1'000'000;

// The rooms that a starting node takes up. Of live store and database the newer wins, a battle that ended
// never runs again, and no user gets two seats. Both stores are brought into line with the result.
Task<std::vector<rooms::Rooms::Recovered>> recover_rooms(store::LiveStore& live, store::Database& database,
                                                         Archiver& archiver, std::int64_t node, Ms now_ms);

}  // namespace qiguan::archive
