#pragma once

#include <string>
#include <unordered_map>

#include "server/base/allowance.hpp"
#include "server/cluster/membership.hpp"

namespace qiguan::lobby {

// How often a user may chat, invite or report. The allowance outlasts their connections, and a change of
// node.
class Speech {
 public:
  Speech(const Clock& clock, store::LiveStore& live, const cluster::Membership& membership)
      : clock_(clock), live_(live), membership_(membership) {}

  Task<bool> take(std::string user_id, Rate rate);

 private:
  const Clock& clock_;
  store::LiveStore& live_;
  const cluster::Membership& membership_;
  std::unordered_map<std::string, Allowance> allowances_;
  std::size_t prune_at_ = 0;
};

}  // namespace qiguan::lobby
