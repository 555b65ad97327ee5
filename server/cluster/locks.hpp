#pragma once

#include <memory>
#include <string>

#include "server/cluster/membership.hpp"

namespace qiguan::cluster {

// Lets one node at a time do something, as a courtesy rather than for safety: a lock soon expires,
// so a holder that fails or is slow costs the others only a moment.
class Locks {
 public:
  Locks(Loop& loop, Clock& clock, store::LiveStore& live, const Membership& membership)
      : loop_(loop), clock_(clock), live_(live), membership_(membership) {}

  // Held until the guard is destroyed. Null for a node that is alone. Throws Unavailable.
  Task<AsyncMutex::Guard> take(std::string name);

 private:
  Loop& loop_;
  Clock& clock_;
  store::LiveStore& live_;
  const Membership& membership_;
  std::shared_ptr<bool> alive_ =
      std::make_shared<bool>();  // at shutdown a task and its guard can outlive this
};

}  // namespace qiguan::cluster
