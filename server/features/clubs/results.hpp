#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "server/features/clubs/membership.hpp"
#include "server/features/ratings/ranking_table.hpp"

// How a club's members play. The cost depends on the club, not on the site.

namespace qiguan::clubs {

// Those with a rating as the leaderboard orders them, with their places in the club. Then the others, by
// wins.
std::vector<ratings::Standing> ranking_of(store::Sql& sql, const std::string& club_id,
                                          const std::string& game, Ms now_ms);

// A member's play in one game since some time.
struct Progress {
  Member member;
  std::string account;   // of a pupil
  ratings::Stats stats;  // of all time
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;
  std::int64_t bot_battles = 0;
  int best_bot_level = 0;  // the highest that they beat
  std::int64_t rating_change = 0;
  Ms last_played_at = 0;
};

std::vector<Progress> progress_of(store::Sql& sql, const std::vector<Member>& members,
                                  const std::string& game, Ms since);

}  // namespace qiguan::clubs
