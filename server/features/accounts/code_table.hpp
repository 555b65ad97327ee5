#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/base/time.hpp"
#include "server/store/sql.hpp"

namespace qiguan::accounts {

// A code that was mailed. `subject` says what it is for and whose it is; each has one code at a time.
struct MailCode {
  std::string subject;
  std::string email;
  std::string code_hash;
  std::int64_t guesses = 0;
  Ms expires_at = 0;
};

void save_code(store::Sql& sql, const MailCode& code);
// Needs a transaction, and holds the code until its end.
std::optional<MailCode> find_code(store::Sql& sql, const std::string& subject);
void erase_code(store::Sql& sql, const std::string& subject);
void erase_expired_codes(store::Sql& sql, Ms now_ms);

}  // namespace qiguan::accounts
