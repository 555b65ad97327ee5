#pragma once

#include <map>
#include <string>

#include "server/base/terms.hpp"

namespace qiguan::accounts {

// What admins have ruled about those without an account. The moderation feature keeps it current.
struct SiteRules {
  // 0 or past if there is none. It keeps out guests and new accounts; accounts that share the address, as in
  // a school, are not hit.
  Ms end_of_ban(const std::string& address) const {
    const auto ban = banned_addresses.find(address);
    return ban == banned_addresses.end() ? 0 : ban->second;
  }

  GuestRights guests;
  std::map<std::string, Ms> banned_addresses;  // until when
};

}  // namespace qiguan::accounts
