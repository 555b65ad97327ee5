#pragma once

#include <string>

#include "server/features/tournaments/entries.hpp"
#include "server/store/sql.hpp"

namespace qiguan::tournaments {

// With their rating in that game, and whether they take invites from `by_id`. Throws Refusal where there is
// no such user.
Candidate get_candidate(store::Sql& sql, const std::string& user_id, const std::string& game,
                        const std::string& by_id);

}  // namespace qiguan::tournaments
