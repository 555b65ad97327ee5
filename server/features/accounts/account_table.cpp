#include "server/features/accounts/account_table.hpp"

#include "server/base/unicode.hpp"

namespace qiguan::accounts {
namespace {

// The clubs feature writes these rows.
Affiliation affiliation_of(store::Sql& sql, const std::string& user_id) {
  Affiliation affiliation;
  for (store::Row& row : sql.run("SELECT club_id, kept FROM club_members WHERE user_id = ?", {user_id})) {
    const std::string club_id = row.text();
    affiliation.club_ids.insert(club_id);
    if (row.number() != 0) affiliation.kept_to = club_id;
  }
  return affiliation;
}

}  // namespace

Refusal no_such_user() {
  return {Code::not_found, "There is no such user."};
}

std::optional<User> find_user(store::Sql& sql, const std::string& user_id) {
  auto rows = sql.run("SELECT id, name, avatar, guest FROM users WHERE id = ?", {user_id});
  if (rows.empty()) return std::nullopt;
  return read_user(rows[0]);
}

std::optional<Account> find_account(store::Sql& sql, const std::string& user_id) {
  auto rows = sql.run(
      "SELECT id, name, avatar, guest, account, email, admin, muted_until, banned_until FROM users "
      "JOIN accounts ON user_id = id WHERE id = ?" +
          sql.for_update(),
      {user_id});
  if (rows.empty()) return std::nullopt;
  store::Row& row = rows[0];
  Account account{read_user(row), row.text(), row.text(), row.number() != 0, row.number(), row.number()};
  for (store::Row& block : sql.run("SELECT blocked_id FROM blocks WHERE user_id = ?", {user_id})) {
    account.blocked.insert(block.text());
  }
  for (store::Row& token : sql.run("SELECT hash, expires_at FROM tokens WHERE user_id = ?", {user_id})) {
    account.tokens.insert({token.text(), token.number()});
  }
  if (!account.user.guest) account.affiliation = affiliation_of(sql, user_id);
  if (account.banned_until != 0)
    account.ban_reason =
        store::only_text(sql.run("SELECT reason FROM ban_reasons WHERE user_id = ?", {user_id})).value_or("");
  return account;
}

Account get_account(store::Sql& sql, const std::string& user_id) {
  auto account = find_account(sql, user_id);
  if (!account) throw no_such_user();
  return std::move(*account);
}

std::optional<std::string> user_id_of_account(store::Sql& sql, std::string_view account) {
  return store::only_text(sql.run("SELECT user_id FROM accounts WHERE account = ?", {folded(account)}));
}

std::optional<std::string> user_id_of_email(store::Sql& sql, std::string_view email) {
  return store::only_text(sql.run("SELECT user_id FROM accounts WHERE email = ?", {folded(email)}));
}

std::optional<std::string> user_id_of_qq(store::Sql& sql, const std::string& open_id) {
  return store::only_text(sql.run("SELECT user_id FROM accounts WHERE qq_open_id = ?", {open_id}));
}

std::optional<std::string> holder_of_name(store::Sql& sql, std::string_view name) {
  return store::only_text(sql.run("SELECT user_id FROM names WHERE folded = ?", {folded(name)}));
}

std::string password_hash_of(store::Sql& sql, const std::string& user_id) {
  return store::only_text(
             sql.run("SELECT password_hash FROM accounts WHERE user_id = ?" + sql.for_update(), {user_id}))
      .value_or("");
}

bool has_other_admin(store::Sql& sql, const std::string& user_id) {
  return !sql.run("SELECT 1 FROM accounts WHERE admin = 1 AND user_id <> ? LIMIT 1" + sql.for_update(),
                  {user_id})
              .empty();
}

std::vector<User> blocked_users(store::Sql& sql, const std::string& user_id) {
  std::vector<User> users;
  for (store::Row& row :
       sql.run("SELECT id, name, avatar, guest FROM blocks JOIN users ON id = blocked_id WHERE "
               "user_id = ? ORDER BY id",
               {user_id})) {
    users.push_back(read_user(row));
  }
  return users;
}

void add_guests(store::Sql& sql, std::span<const NewGuest> guests) {
  store::Values users;
  store::Values accounts;
  store::Values tokens;
  for (const auto& [user, visit, created_at] : guests) {
    users.insert(users.end(), {user.id, user.name, user.avatar, std::int64_t{user.guest}, created_at});
    accounts.insert(accounts.end(), {user.id, visit.address, visit.expires_at});
    if (!visit.token_hash.empty()) tokens.insert(tokens.end(), {user.id, visit.token_hash, visit.expires_at});
  }
  sql.run_for_tuples("REPLACE INTO users (id, name, avatar, guest, created_at) VALUES ", 5, "", users);
  sql.run_for_tuples("REPLACE INTO accounts (user_id, last_address, purge_at) VALUES ", 3, "", accounts);
  sql.run_for_tuples("REPLACE INTO tokens (user_id, hash, expires_at) VALUES ", 3, "", tokens);
}

void save_visit(store::Sql& sql, const Visit& visit) {
  sql.run("REPLACE INTO tokens (user_id, hash, expires_at) VALUES (?, ?, ?)",
          {visit.user_id, visit.token_hash, visit.expires_at});
  sql.run(
      "UPDATE accounts SET last_address = ?, purge_at = CASE WHEN purge_at = 0 THEN 0 ELSE ? END WHERE "
      "user_id = ?",
      {visit.address, visit.expires_at, visit.user_id});
}

std::string renew_token(store::Sql& sql, const Visit& visit) {
  if (!sql.run("SELECT 1 FROM tokens WHERE user_id = ? AND hash = ?" + sql.for_update(),
               {visit.user_id, visit.token_hash})
           .empty())
    save_visit(sql, visit);
  return visit.user_id;
}

void erase_token(store::Sql& sql, const std::string& user_id, const std::string& token_hash) {
  sql.run("DELETE FROM tokens WHERE user_id = ? AND hash = ?", {user_id, token_hash});
}

void erase_tokens_but(store::Sql& sql, const std::string& user_id, const std::string& kept_hash) {
  sql.run("DELETE FROM tokens WHERE user_id = ? AND hash <> ?", {user_id, kept_hash});
}

void save_user(store::Sql& sql, const User& user) {
  const std::optional<User> before = find_user(sql, user.id);
  sql.run("UPDATE users SET name = ?, avatar = ?, guest = ? WHERE id = ?",
          {user.name, user.avatar, std::int64_t{user.guest}, user.id});
  if (user.guest || (before && !before->guest && before->name == user.name)) return;
  sql.run("UPDATE accounts SET purge_at = 0 WHERE user_id = ?", {user.id});
  std::set<std::string> names{
      folded(user.name),
      store::only_text(sql.run("SELECT account FROM accounts WHERE user_id = ?", {user.id})).value_or("")};
  names.erase("");
  sql.run("DELETE FROM names WHERE user_id = ?", {user.id});
  for (const std::string& name : names)
    sql.run("INSERT INTO names (folded, user_id) VALUES (?, ?)", {name, user.id});
}

void set_shared_nickname(store::Sql& sql, const std::string& user_id, const std::string& name) {
  sql.run("UPDATE users SET name = ? WHERE id = ?", {name, user_id});
}

void set_account_name(store::Sql& sql, const std::string& user_id, std::string_view account) {
  sql.run("UPDATE accounts SET account = ? WHERE user_id = ?", {folded(account), user_id});
}

void set_password_hash(store::Sql& sql, const std::string& user_id, const std::string& hash) {
  sql.run("UPDATE accounts SET password_hash = ? WHERE user_id = ?", {hash, user_id});
}

void set_email(store::Sql& sql, const std::string& user_id, std::string_view email) {
  sql.run("UPDATE accounts SET email = ? WHERE user_id = ?", {folded(email), user_id});
}

void set_qq(store::Sql& sql, const std::string& user_id, const std::string& open_id) {
  sql.run("UPDATE accounts SET qq_open_id = ? WHERE user_id = ?", {open_id, user_id});
}

void set_admin(store::Sql& sql, const std::string& user_id, bool admin) {
  sql.run("UPDATE accounts SET admin = ? WHERE user_id = ?", {std::int64_t{admin}, user_id});
}

void set_blocked(store::Sql& sql, const std::string& user_id, const std::string& blocked_id, bool blocked) {
  sql.run(blocked ? "REPLACE INTO blocks (user_id, blocked_id) VALUES (?, ?)"
                  : "DELETE FROM blocks WHERE user_id = ? AND blocked_id = ?",
          {user_id, blocked_id});
}

void erase_account(store::Sql& sql, const std::string& user_id) {
  for (const std::string table : {"accounts", "names", "tokens", "blocks", "email_waits", "ban_reasons"}) {
    sql.run("DELETE FROM " + table + " WHERE user_id = ?", {user_id});
  }
  if (has_played(sql, user_id)) {
    sql.run("UPDATE users SET name = ?, avatar = 'builtin:0', guest = 1 WHERE id = ?",
            {std::string(kDeletedName), user_id});
  } else {
    sql.run("DELETE FROM users WHERE id = ?", {user_id});
  }
}

std::vector<std::string> take_idle_guests(store::Sql& sql, Ms now_ms, std::size_t limit) {
  auto ids = store::first_column(
      sql.run("SELECT user_id FROM accounts WHERE purge_at BETWEEN 1 AND ? AND banned_until <= ? LIMIT ?",
              {now_ms, now_ms, static_cast<std::int64_t>(limit)}));
  for (const std::string& id : ids) sql.run("UPDATE accounts SET purge_at = 0 WHERE user_id = ?", {id});
  return ids;
}

void release_guest(store::Sql& sql, const std::string& user_id, Ms now_ms) {
  if (has_played(sql, user_id)) return;
  // The account's row is locked first, in case they are registering just now.
  const bool is_deleted =
      sql.run("SELECT 1 FROM accounts WHERE user_id = ?" + sql.for_update(), {user_id}).empty();
  if (is_deleted) {
    sql.run("DELETE FROM users WHERE id = ?", {user_id});
  } else if (const std::optional<User> user = find_user(sql, user_id); user && user->guest) {
    sql.run("UPDATE accounts SET purge_at = ? WHERE user_id = ? AND purge_at = 0", {now_ms, user_id});
  }
}

bool has_played(store::Sql& sql, const std::string& user_id) {
  return !sql.run("SELECT 1 FROM history WHERE user_id = ? LIMIT 1", {user_id}).empty();
}

bool erase_expired_tokens(store::Sql& sql, Ms now_ms, std::size_t limit) {
  auto rows = sql.run("SELECT user_id, hash FROM tokens WHERE expires_at <= ? LIMIT ?",
                      {now_ms, static_cast<std::int64_t>(limit)});
  for (store::Row& row : rows) {
    const std::string user_id = row.text();
    erase_token(sql, user_id, row.text());
  }
  return rows.size() == limit;
}

}  // namespace qiguan::accounts
