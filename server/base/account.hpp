#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "server/base/affiliation.hpp"
#include "server/base/refusal.hpp"
#include "server/base/time.hpp"
#include "server/base/user.hpp"

namespace qiguan {

// What the server knows of a user, guest or not, without the secrets that prove who they are.
struct Account {
  User user;
  std::string name;  // to log in with, in lower case; empty for guests and those who have only QQ
  std::string email;
  bool admin = false;
  Ms muted_until = 0;
  Ms banned_until = 0;
  std::set<std::string> blocked;     // user ids
  std::map<std::string, Ms> tokens;  // when each expires, by hash
  std::string ban_reason;
  Affiliation affiliation;

  bool operator==(const Account&) const = default;
};

// Throws Refusal while they are muted on the whole site.
inline void require_not_muted(const Account& account, Ms now_ms) {
  if (now_ms < account.muted_until) throw Refusal(Code::muted, "You are muted on this site for now.", "site");
}

// All that is left of a deleted user who has played. Nobody can take this name.
inline constexpr std::string_view kDeletedName = "已注销";

inline bool is_deleted(const User& user) {
  return user.guest && user.name == kDeletedName;
}

}  // namespace qiguan
