#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>

#include "server/delivery/presence.hpp"

namespace qiguan::computer {

// Who wants work of the computer, so that each gets a bounded share of it.
struct Asker {
  std::string user_id;
  std::string address;                                      // empty while the limits are off
  std::shared_ptr<const delivery::OnlineUser> online_user;  // null for one who asked without a connection

  bool has_left() const { return online_user && online_user->links.empty(); }
  bool is_at(const std::string& other_address) const { return !address.empty() && address == other_address; }
};

// Most of the slots, since a whole school may be one address; never all of several.
inline std::size_t address_share_of(std::size_t slots) {
  return std::max<std::size_t>(1, slots * 3 / 4);
}

}  // namespace qiguan::computer
