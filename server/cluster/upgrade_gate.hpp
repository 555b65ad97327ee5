#pragma once

#include <string>
#include <vector>

#include "server/base/refusal.hpp"
#include "server/cluster/membership.hpp"

namespace qiguan::cluster {

// Throws Refusal unless every running node has these capabilities.
inline void require_of_all_nodes(const Membership& membership, const std::vector<std::string>& capabilities) {
  for (const std::string& capability : capabilities) {
    if (!membership.all_understand(capability))
      throw Refusal(Code::unavailable,
                    "The site is being upgraded, and not all its servers have " + capability + " yet.",
                    "upgrading");
  }
}

}  // namespace qiguan::cluster
