#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/time.hpp"
#include "server/base/user.hpp"
#include "server/store/sql.hpp"

// Whatever writes here needs a transaction.

namespace qiguan::store {

// All that is left of a deleted user who has played. Nobody can take this name.
inline constexpr std::string_view kDeletedName = "已注销";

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

  bool operator==(const Account&) const = default;
};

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

std::optional<Account> find_account(Sql& sql, const std::string& user_id);
// Throws Refusal where there is no such user.
Account get_account(Sql& sql, const std::string& user_id);
std::optional<User> find_user(Sql& sql, const std::string& user_id);
Refusal no_such_user();
// Throws Refusal while they are muted on the whole site.
void require_not_muted(const Account& account, Ms now_ms);
// From the columns id, name, avatar, guest.
User read_user(Row& row);

// Account names and emails in any letter case.
std::optional<std::string> user_id_of_account(Sql& sql, std::string_view account);
std::optional<std::string> user_id_of_email(Sql& sql, std::string_view email);
std::optional<std::string> user_id_of_qq(Sql& sql, const std::string& open_id);
// The registered user who holds a name that differs from this one in case and width at most.
std::optional<std::string> holder_of_name(Sql& sql, std::string_view name);
// Empty for a user who has none.
std::string password_hash_of(Sql& sql, const std::string& user_id);
// It reads every account, and in a transaction holds them.
bool has_other_admin(Sql& sql, const std::string& user_id);
std::vector<User> blocked_users(Sql& sql, const std::string& user_id);

// Unless they have played by then, guests may be purged when their token expires.
void add_guests(Sql& sql, std::span<const NewGuest> guests);
// Adds the token, or gives it its new life.
void save_visit(Sql& sql, const Visit& visit);
// Only if it still stands. Returns its user's id.
std::string renew_token(Sql& sql, const Visit& visit);
void erase_token(Sql& sql, const std::string& user_id, const std::string& token_hash);
void erase_tokens_but(Sql& sql, const std::string& user_id, const std::string& kept_hash);

// Saves the name, avatar and whether they are a guest. The name must be free for them.
void save_user(Sql& sql, const User& user);
void set_account_name(Sql& sql, const std::string& user_id, std::string_view account);
void set_password_hash(Sql& sql, const std::string& user_id, const std::string& hash);
void set_email(Sql& sql, const std::string& user_id, std::string_view email);
void set_qq(Sql& sql, const std::string& user_id, const std::string& open_id);
void set_admin(Sql& sql, const std::string& user_id, bool admin);
void set_blocked(Sql& sql, const std::string& user_id, const std::string& blocked_id, bool blocked);

// Gives the account the guest's ended battles, with their results, but not those against the account.
void transfer_battles(Sql& sql, const std::string& guest_id, const std::string& account_id);

// Erases all but an anonymous name for their opponents' replays, and that too if they never played.
void erase_account(Sql& sql, const std::string& user_id);
// Some of the guests whose time has come, each only once. A ban is sat out first, so that it can be seen and
// lifted.
std::vector<std::string> take_idle_guests(Sql& sql, Ms now_ms, std::size_t limit);
bool has_played(Sql& sql, const std::string& user_id);
// Some of them; says whether there may be more.
bool erase_expired_tokens(Sql& sql, Ms now_ms, std::size_t limit);

}  // namespace qiguan::store
