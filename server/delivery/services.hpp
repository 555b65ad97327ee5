#pragma once

#include "server/delivery/channels.hpp"
#include "server/delivery/user_notifier.hpp"

namespace qiguan::delivery {

// Who is connected, and the ways to reach them.
struct Services {
  Presence& presence;  // the users of this node
  Online& online;      // those of all nodes
  Watchers& watchers;
  UserNotifier& notifier;
  Channels& channels;
};

}  // namespace qiguan::delivery
