#include "server/features/tournaments/candidates.hpp"

#include "server/features/accounts/account_table.hpp"
#include "server/features/friends/follow_table.hpp"
#include "server/features/ratings/stats_table.hpp"

namespace qiguan::tournaments {
namespace {

// An arbiter is never a guest.
bool takes_invite(store::Sql& sql, const std::string& user_id, const std::string& by_id) {
  const friends::Inviters inviters = friends::inviters_of(sql, user_id);
  if (inviters == friends::Inviters::followed) return friends::follows(sql, user_id, by_id);
  return inviters != friends::Inviters::nobody;
}

}  // namespace

Candidate get_candidate(store::Sql& sql, const std::string& user_id, const std::string& game,
                        const std::string& by_id) {
  ratings::StatsMap stats = ratings::find_stats(sql, {user_id});
  return {.account = accounts::get_account(sql, user_id),
          .rating = stats[{user_id, game}].points(),
          .takes_invite = takes_invite(sql, user_id, by_id)};
}

}  // namespace qiguan::tournaments
