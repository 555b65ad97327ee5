#include "server/features/tournaments/candidates.hpp"

#include "server/features/accounts/account_table.hpp"
#include "server/features/ratings/stats_table.hpp"

namespace qiguan::tournaments {

Candidate get_candidate(store::Sql& sql, const std::string& user_id, const std::string& game) {
  ratings::StatsMap stats = ratings::find_stats(sql, {user_id});
  return {accounts::get_account(sql, user_id), stats[{user_id, game}].points()};
}

}  // namespace qiguan::tournaments
