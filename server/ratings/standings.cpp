#include "server/ratings/standings.hpp"

#include <algorithm>
#include <array>

#include "common/catalog.hpp"
#include "server/store/account_table.hpp"

namespace qiguan::ratings {

std::string_view title_of(const store::Standing& standing) {
  if (!standing.rank) return "unranked";
  // Each spans 200 points; an amateur has from 1400.
  static constexpr std::array<std::string_view, 7> kTitles{"beginner", "learner", "amateur",    "adept",
                                                           "expert",   "master",  "grandmaster"};
  return kTitles[std::clamp<std::int64_t>((standing.stats.points() - 1000) / 200, 0, kTitles.size() - 1)];
}

std::map<std::string, store::Standing> standings_of(store::Sql& sql, const std::string& user_id) {
  const auto user = find_user(sql, user_id);
  if (!user) throw store::no_such_user();
  store::StatsMap played = find_stats(sql, {user_id});
  std::map<std::string, store::Standing> standings;
  for (const game::Kind& kind : game::kinds()) {
    const std::string game(kind.name);
    store::Standing& standing = standings[game] = {*user, played[{user_id, game}]};
    if (standing.stats.is_ranked()) standing.rank = rank_of(sql, game, standing.stats.points());
  }
  return standings;
}

}  // namespace qiguan::ratings
