#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/user.hpp"
#include "server/store/sql.hpp"

// What anyone may know of many users at once.

namespace qiguan::accounts {

// Those who exist, by id.
std::map<std::string, User> find_users(store::Sql& sql, const std::vector<std::string>& user_ids);

// Registered users whose nickname starts so, whatever the case and width, in order of name. It does not
// give away the names that they log in with.
std::vector<User> users_nicknamed(store::Sql& sql, std::string_view start, std::size_t limit);

}  // namespace qiguan::accounts
