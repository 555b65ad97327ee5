#include "server/store/user_table.hpp"

namespace qiguan::store {
namespace {

std::optional<User> only_user(std::vector<Row> rows) {
  if (rows.empty()) return std::nullopt;
  return read_user(rows[0]);
}

}  // namespace

void add_guests(Sql& sql, std::span<const Login> guests) {
  Values users;
  Values tokens;
  for (const auto& [user, token_hash, created_at] : guests) {
    users.insert(users.end(), {user.id, user.name, user.avatar, std::int64_t{user.guest}, created_at});
    tokens.insert(tokens.end(), {token_hash, user.id, created_at});
  }
  sql.run_for_tuples("REPLACE INTO users (id, name, avatar, guest, created_at) VALUES ", 5, "", users);
  sql.run_for_tuples("REPLACE INTO tokens (hash, user_id, created_at) VALUES ", 3, "", tokens);
}

void rename_user(Sql& sql, const std::string& user_id, const std::string& name) {
  sql.run("UPDATE users SET name = ? WHERE id = ?", {name, user_id});
}

std::optional<User> find_user(Sql& sql, const std::string& user_id) {
  return only_user(sql.run("SELECT id, name, avatar, guest FROM users WHERE id = ?", {user_id}));
}

std::optional<User> find_token_user(Sql& sql, const std::string& token_hash) {
  return only_user(sql.run(
      "SELECT id, name, avatar, guest FROM tokens JOIN users ON users.id = tokens.user_id WHERE hash = ?",
      {token_hash}));
}

User read_user(Row& row) {
  return {row.text(), row.text(), row.text(), row.number() != 0};
}

}  // namespace qiguan::store
