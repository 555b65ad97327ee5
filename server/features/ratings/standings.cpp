#include "server/features/ratings/standings.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "common/catalog.hpp"
#include "server/features/accounts/account_table.hpp"

namespace qiguan::ratings {

std::string_view title_at(std::int64_t points) {
  // Each spans 200 points; an amateur has from 1400.
  static constexpr std::array<std::string_view, 7> kTitles{"beginner", "learner", "amateur",    "adept",
                                                           "expert",   "master",  "grandmaster"};
  return kTitles[std::clamp<std::int64_t>((points - 1000) / 200, 0, kTitles.size() - 1)];
}

std::string ladder_step_at(std::int64_t points) {
  // Each spans 50 points, and three make a grade; 业1-2 has from 1050.
  constexpr std::int64_t kAmateurSteps = 27;
  constexpr std::int64_t kSteps = 36;
  const std::int64_t step = std::clamp<std::int64_t>((points - 1000) / 50, 0, kSteps - 1);
  return fmt::format("{}{}-{}", step < kAmateurSteps ? "业" : "神", step % kAmateurSteps / 3 + 1,
                     step % 3 + 1);
}

std::map<std::string, Standing> standings_of(store::Sql& sql, const std::string& user_id, Ms now_ms) {
  const auto user = accounts::find_user(sql, user_id);
  if (!user) throw accounts::no_such_user();
  StatsMap played = find_stats(sql, {user_id});
  const bool barred = barred_until(sql, {user_id}, now_ms).contains(user_id);
  std::map<std::string, Standing> standings;
  for (const game::Kind& kind : game::kinds()) {
    const std::string game(kind.name);
    Standing& standing = standings[game] = {*user, played[{user_id, game}]};
    if (standing.stats.is_rated() && !barred) standing.rank = rank_of(sql, game, standing.stats);
  }
  return standings;
}

}  // namespace qiguan::ratings
