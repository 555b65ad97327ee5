#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/account.hpp"
#include "server/base/time.hpp"
#include "server/base/user.hpp"
#include "server/store/sql.hpp"
#include "server/store/user_row.hpp"

// Whatever writes here needs a transaction.

namespace qiguan::accounts {

// A token, and where it was last used.
struct Visit {
  std::string user_id;
  std::string token_hash;
  Ms expires_at = 0;
  std::string address;
};

struct NewGuest {
  User user;
  Visit visit;  // without a token for one who is about to register
  Ms created_at = 0;
};

std::optional<Account> find_account(store::Sql& sql, const std::string& user_id);
// Throws Refusal where there is no such user.
Account get_account(store::Sql& sql, const std::string& user_id);
std::optional<User> find_user(store::Sql& sql, const std::string& user_id);
Refusal no_such_user();

// Account names and emails in any letter case.
std::optional<std::string> user_id_of_account(store::Sql& sql, std::string_view account);
std::optional<std::string> user_id_of_email(store::Sql& sql, std::string_view email);
std::optional<std::string> user_id_of_qq(store::Sql& sql, const std::string& open_id);
// The registered user who holds a name that differs from this one in case and width at most.
std::optional<std::string> holder_of_name(store::Sql& sql, std::string_view name);
// Empty for a user who has none.
std::string password_hash_of(store::Sql& sql, const std::string& user_id);
// It reads every account, and in a transaction holds them.
bool has_other_admin(store::Sql& sql, const std::string& user_id);
std::vector<User> blocked_users(store::Sql& sql, const std::string& user_id);

// Unless they have played by then, guests may be purged when their token expires.
void add_guests(store::Sql& sql, std::span<const NewGuest> guests);
// Adds the token, or gives it its new life.
void save_visit(store::Sql& sql, const Visit& visit);
// Only if it still stands. Returns its user's id.
std::string renew_token(store::Sql& sql, const Visit& visit);
void erase_token(store::Sql& sql, const std::string& user_id, const std::string& token_hash);
void erase_tokens_but(store::Sql& sql, const std::string& user_id, const std::string& kept_hash);

// Saves the name, avatar and whether they are a guest. The name must be free for them.
void save_user(store::Sql& sql, const User& user);
// A nickname that the user shows but does not hold, so that others may have it too.
void set_shared_nickname(store::Sql& sql, const std::string& user_id, const std::string& name);
void set_account_name(store::Sql& sql, const std::string& user_id, std::string_view account);
void set_password_hash(store::Sql& sql, const std::string& user_id, const std::string& hash);
void set_email(store::Sql& sql, const std::string& user_id, std::string_view email);
void set_qq(store::Sql& sql, const std::string& user_id, const std::string& open_id);
void set_admin(store::Sql& sql, const std::string& user_id, bool admin);
void set_blocked(store::Sql& sql, const std::string& user_id, const std::string& blocked_id, bool blocked);

// Erases all but an anonymous name for their opponents' replays, and that too if they never played.
void erase_account(store::Sql& sql, const std::string& user_id);
// Some of the guests whose time has come, each only once. A ban is sat out first, so that it can be seen and
// lifted.
std::vector<std::string> take_idle_guests(store::Sql& sql, Ms now_ms, std::size_t limit);
bool has_played(store::Sql& sql, const std::string& user_id);
// For when battles of theirs were erased. An idle guest or a deleted account that was kept only for those
// goes too.
void release_guest(store::Sql& sql, const std::string& user_id, Ms now_ms);
// Some of them; says whether there may be more.
bool erase_expired_tokens(store::Sql& sql, Ms now_ms, std::size_t limit);

}  // namespace qiguan::accounts
