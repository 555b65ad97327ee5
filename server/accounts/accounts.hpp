#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/user.hpp"
#include "server/store/database.hpp"
#include "server/store/live_store.hpp"
#include "server/store/user_table.hpp"

namespace qiguan::accounts {

inline constexpr std::size_t max_name_characters = 24;

// The name without the blanks at its ends. Throws Refusal if it won't do.
std::string checked_name(std::string_view name);

struct Credentials {
  User user;
  std::string token;
};

// Users and their tokens. The database has them, so they outlive Redis; the live store caches them, so that
// players get back to their battles while the database is down. Tasks throw Refusal or Unavailable.
class Accounts {
 public:
  Accounts(Loop& loop, const Clock& clock, store::Database& database, store::LiveStore& live)
      : loop_(loop), clock_(clock), database_(database), live_(live) {}

  Task<Credentials> new_guest(std::optional<std::string> name);
  Task<User> resume(std::string token);
  Task<> rename(User renamed);

 private:
  Task<> save_new_guests();
  Task<std::optional<User>> cached_user(std::string token_hash);
  void cache(const User& user, const std::string& token_hash);

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  store::LiveStore& live_;
  // Guests who arrive during one commit share the next. There is at most one for each connection.
  std::vector<store::Login> unsaved_;
  std::vector<Resume<>> unsaved_waiters_;
  bool saving_ = false;
};

}  // namespace qiguan::accounts
