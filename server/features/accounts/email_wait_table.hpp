#pragma once

#include <optional>
#include <string>

#include "server/base/time.hpp"
#include "server/store/sql.hpp"

namespace qiguan::accounts {

// The time for which an address that was bound without the password can't reset it.
struct EmailWait {
  std::string user_id;
  std::string former_email;  // which can meanwhile; empty if there is none
  std::string token_hash;    // of the login that bound the new one
  Ms ends_at = 0;
};

// These two find only a wait that has not ended.
std::optional<EmailWait> find_email_wait(store::Sql& sql, const std::string& user_id, Ms now_ms);
std::optional<std::string> user_id_of_former_email(store::Sql& sql, const std::string& email, Ms now_ms);

void save_email_wait(store::Sql& sql, const EmailWait& wait);
void erase_email_wait(store::Sql& sql, const std::string& user_id);
// For an address that an account takes: it no longer serves any as the former one.
void forget_former_email(store::Sql& sql, const std::string& email);
// Gives the account its former address back, or none.
void undo_email_change(store::Sql& sql, const EmailWait& wait);

}  // namespace qiguan::accounts
