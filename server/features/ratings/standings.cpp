#include "server/features/ratings/standings.hpp"

#include <algorithm>
#include <array>

#include "common/catalog.hpp"
#include "server/features/accounts/account_table.hpp"

namespace qiguan::ratings {

std::string_view title_of(const Standing& standing) {
  if (!standing.rank) return "unranked";
  // Each spans 200 points; an amateur has from 1400.
  static constexpr std::array<std::string_view, 7> kTitles{"beginner", "learner", "amateur",    "adept",
                                                           "expert",   "master",  "grandmaster"};
  return kTitles[std::clamp<std::int64_t>((standing.stats.points() - 1000) / 200, 0, kTitles.size() - 1)];
}

std::map<std::string, Standing> standings_of(store::Sql& sql, const std::string& user_id) {
  const auto user = accounts::find_user(sql, user_id);
  if (!user) throw accounts::no_such_user();
  StatsMap played = find_stats(sql, {user_id});
  std::map<std::string, Standing> standings;
  for (const game::Kind& kind : game::kinds()) {
    const std::string game(kind.name);
    Standing& standing = standings[game] = {*user, played[{user_id, game}]};
    if (standing.stats.is_ranked()) standing.rank = rank_of(sql, game, standing.stats.points());
  }
  return standings;
}

}  // namespace qiguan::ratings
