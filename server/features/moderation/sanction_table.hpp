#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/base/page.hpp"
#include "server/base/terms.hpp"
#include "server/base/time.hpp"
#include "server/base/user.hpp"
#include "server/features/accounts/site_rules.hpp"
#include "server/store/sql.hpp"

namespace qiguan::moderation {

accounts::SiteRules load_site_rules(store::Sql& sql, Ms now_ms);
void set_guest_rights(store::Sql& sql, GuestRights rights);

void set_muted_until(store::Sql& sql, const std::string& user_id, Ms until);
// Replaces the user's ban, and the bans of addresses that came with it. Gives the former addresses and the
// new.
std::vector<std::string> set_banned_until(store::Sql& sql, const std::string& user_id, Ms until,
                                          const std::string& reason,
                                          const std::vector<std::string>& addresses);
std::string last_address_of(store::Sql& sql, const std::string& user_id);

struct Sanction {
  User user;
  Ms muted_until = 0;
  Ms banned_until = 0;
};

Page<Sanction> current_sanctions(store::Sql& sql, Ms now_ms, const PageRequest& page);

struct NamedUser {
  User user;
  std::string account;  // empty for one who has only QQ
};

// Registered users whose account name or nickname starts so, whatever the case and width, in order of name.
std::vector<NamedUser> users_named(store::Sql& sql, std::string_view start, std::size_t limit);

}  // namespace qiguan::moderation
