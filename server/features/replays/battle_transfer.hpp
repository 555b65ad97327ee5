#pragma once

#include <string>

#include "server/store/sql.hpp"

namespace qiguan::replays {

// Gives the account the guest's ended battles, with their results, but not those against the account. Needs a
// transaction.
void transfer_battles(store::Sql& sql, const std::string& guest_id, const std::string& account_id);

}  // namespace qiguan::replays
