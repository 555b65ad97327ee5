#include "server/features/accounts/code_table.hpp"

namespace qiguan::accounts {

void save_code(store::Sql& sql, const MailCode& code) {
  sql.run("REPLACE INTO mail_codes (subject, email, code_hash, guesses, expires_at) VALUES (?, ?, ?, ?, ?)",
          {code.subject, code.email, code.code_hash, code.guesses, code.expires_at});
}

std::optional<MailCode> find_code(store::Sql& sql, const std::string& subject) {
  auto rows = sql.run(
      "SELECT email, code_hash, guesses, expires_at FROM mail_codes WHERE subject = ?" + sql.for_update(),
      {subject});
  if (rows.empty()) return std::nullopt;
  store::Row& row = rows[0];
  return MailCode{subject, row.text(), row.text(), row.number(), row.number()};
}

void erase_code(store::Sql& sql, const std::string& subject) {
  sql.run("DELETE FROM mail_codes WHERE subject = ?", {subject});
}

void erase_expired_codes(store::Sql& sql, Ms now_ms) {
  sql.run("DELETE FROM mail_codes WHERE expires_at <= ?", {now_ms});
}

}  // namespace qiguan::accounts
