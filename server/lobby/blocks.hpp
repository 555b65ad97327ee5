#pragma once

#include <string>

#include "server/accounts/directory.hpp"
#include "server/lobby/online.hpp"
#include "server/lobby/presence.hpp"

namespace qiguan::lobby {

// Who has blocked whom, from the nearest place that knows. Tasks throw Unavailable.
class Blocks {
 public:
  Blocks(const Presence& presence, Online& online, accounts::Directory& directory)
      : presence_(presence), online_(online), directory_(directory) {}

  Task<bool> has_blocked(std::string user_id, std::string other_id);

 private:
  const Presence& presence_;
  Online& online_;
  accounts::Directory& directory_;
};

}  // namespace qiguan::lobby
