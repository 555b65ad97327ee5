#pragma once

#include <memory>
#include <string>

#include "server/cluster/membership.hpp"

namespace qiguan::cluster {

// Lets one node at a time do something, for good manners rather than safety: a lock soon runs out by itself,
// so a holder that fails or dawdles costs the others only a moment.
class Locks {
 public:
  Locks(Loop& loop, Clock& clock, store::LiveStore& live, const Membership& membership)
      : loop_(loop), clock_(clock), live_(live), membership_(membership) {}

  // Held until the pass is destroyed. Null for a node that is alone. Throws Unavailable.
  Task<Turnstile::Pass> take(std::string name);

 private:
  Loop& loop_;
  Clock& clock_;
  store::LiveStore& live_;
  const Membership& membership_;
  std::shared_ptr<bool> alive_ =
      std::make_shared<bool>();  // at shutdown a task and its pass can outlive this
};

}  // namespace qiguan::cluster
