#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "server/features/ratings/stats_table.hpp"

namespace qiguan::fair_play {

struct Refunds {
  std::map<ratings::StatsKey, std::int64_t> points;  // by opponent and game
  std::int64_t battles = 0;
  std::string next_cursor;  // empty once the cheat's history is done
};

// For some of the cheat's battles that ended from `since` on, gives the opponents the points that they lost.
// No battle is refunded twice. Needs a transaction.
Refunds refund_some(store::Sql& sql, const std::string& cheat_id, Ms since, const std::string& cursor,
                    Ms now_ms);

}  // namespace qiguan::fair_play
