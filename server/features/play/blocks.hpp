#pragma once

#include <string>

#include "server/delivery/online.hpp"
#include "server/delivery/presence.hpp"
#include "server/features/accounts/directory.hpp"

namespace qiguan::play {

// Who has blocked whom, and who is kept to a club, from the nearest place that knows. Tasks throw
// Unavailable.
class Blocks {
 public:
  Blocks(const delivery::Presence& presence, delivery::Online& online, accounts::Directory& directory)
      : presence_(presence), online_(online), directory_(directory) {}

  Task<bool> has_blocked(std::string user_id, std::string other_id);
  // See may_meet(). The built-in bots meet everyone.
  Task<bool> are_kept_apart(std::string user_id, std::string other_id);

 private:
  Task<Affiliation> affiliation_of(std::string user_id);

  const delivery::Presence& presence_;
  delivery::Online& online_;
  accounts::Directory& directory_;
};

}  // namespace qiguan::play
