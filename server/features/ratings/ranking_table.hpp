#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/features/ratings/stats_table.hpp"

// Who has which rank: established players by points, and then the provisional. Whatever writes here needs a
// transaction.

namespace qiguan::ratings {

// Those of the users who may hold no rank just now, and until when. Every ranking asks here.
std::map<std::string, Ms> barred_until(store::Sql& sql, const std::vector<std::string>& user_ids, Ms now_ms);

// Call it after a change to these users' ratings, or to what barred_until() says of them.
void rerank(store::Sql& sql, const std::vector<std::string>& user_ids, Ms now_ms);

bool has_ended_bars(store::Sql& sql, Ms now_ms);
void rerank_some_unbarred(store::Sql& sql, Ms now_ms);

// Nodes of 0.1.0 rate without ranking, so all users are ranked anew once the last of those has stopped.
bool is_rebuild_pending(store::Sql& sql);
void rebuild_some(store::Sql& sql, Ms now_ms);

// One more than the number of users who rank higher.
std::int64_t rank_of(store::Sql& sql, const std::string& game, const Stats& stats);

struct Standing {
  User user;
  Stats stats;
  std::optional<std::int64_t> rank;
};

// The ranked users, best first.
Page<Standing> leaderboard(store::Sql& sql, const std::string& game, const PageRequest& page);

// The ids of up to `each_way` established players just above these points, and as many just below.
std::vector<std::string> established_near(store::Sql& sql, const std::string& game, std::int64_t points,
                                          std::int64_t reach, std::int64_t each_way);

}  // namespace qiguan::ratings
