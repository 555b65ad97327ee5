#pragma once

#include <string>

#include "server/accounts/accounts.hpp"
#include "server/archive/replays.hpp"
#include "server/base/worker.hpp"
#include "server/lobby/lobby.hpp"
#include "server/protocol/broadcaster.hpp"

namespace qiguan::protocol {

// The features that requests reach.
struct Hall {
  Loop& loop;
  const Clock& clock;
  Worker& analyst;  // for rules work whose size the client chooses
  accounts::Accounts& accounts;
  rooms::Rooms& rooms;
  lobby::Lobby& lobby;
  lobby::Presence& presence;
  lobby::Gallery& gallery;
  archive::Replays& replays;
  Broadcaster& broadcaster;
  std::string public_url;  // without a slash at the end; empty if unknown
  bool limits_enabled = true;
};

}  // namespace qiguan::protocol
