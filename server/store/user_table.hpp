#pragma once

#include <optional>
#include <span>
#include <string>

#include "server/base/time.hpp"
#include "server/base/user.hpp"
#include "server/store/sql.hpp"

namespace qiguan::store {

struct Login {
  User user;
  std::string token_hash;
  Ms created_at = 0;
};

// Each is a new user with their first token.
void add_guests(Sql& sql, std::span<const Login> guests);
void rename_user(Sql& sql, const std::string& user_id, const std::string& name);

std::optional<User> find_user(Sql& sql, const std::string& user_id);
std::optional<User> find_token_user(Sql& sql, const std::string& token_hash);

// From the columns id, name, avatar, guest.
User read_user(Row& row);

}  // namespace qiguan::store
