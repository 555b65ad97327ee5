#include "server/features/accounts/email_wait_table.hpp"

namespace qiguan::accounts {
namespace {

store::Value former_email_of(const EmailWait& wait) {
  return wait.former_email.empty() ? store::Value() : store::Value(wait.former_email);
}

}  // namespace

std::optional<EmailWait> find_email_wait(store::Sql& sql, const std::string& user_id, Ms now_ms) {
  auto rows =
      sql.run("SELECT former_email, token_hash, ends_at FROM email_waits WHERE user_id = ? AND ends_at > ?" +
                  sql.for_update(),
              {user_id, now_ms});
  if (rows.empty()) return std::nullopt;
  store::Row& row = rows[0];
  return EmailWait{user_id, row.text(), row.text(), row.number()};
}

std::optional<std::string> user_id_of_former_email(store::Sql& sql, const std::string& email, Ms now_ms) {
  return store::only_text(
      sql.run("SELECT user_id FROM email_waits WHERE former_email = ? AND ends_at > ?", {email, now_ms}));
}

void save_email_wait(store::Sql& sql, const EmailWait& wait) {
  sql.run("REPLACE INTO email_waits (user_id, former_email, token_hash, ends_at) VALUES (?, ?, ?, ?)",
          {wait.user_id, former_email_of(wait), wait.token_hash, wait.ends_at});
}

void erase_email_wait(store::Sql& sql, const std::string& user_id) {
  sql.run("DELETE FROM email_waits WHERE user_id = ?", {user_id});
}

void forget_former_email(store::Sql& sql, const std::string& email) {
  sql.run("UPDATE email_waits SET former_email = NULL WHERE former_email = ?", {email});
}

void undo_email_change(store::Sql& sql, const EmailWait& wait) {
  sql.run("UPDATE accounts SET email = ? WHERE user_id = ?", {former_email_of(wait), wait.user_id});
  erase_email_wait(sql, wait.user_id);
}

}  // namespace qiguan::accounts
