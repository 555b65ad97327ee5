#include "server/features/api/token_table.hpp"

namespace qiguan::api {

std::vector<ApiToken> api_tokens_of(store::Sql& sql, const std::string& user_id) {
  std::vector<ApiToken> tokens;
  for (store::Row& row : sql.run("SELECT a.id, a.name, a.scopes, a.created_at, a.hash FROM api_tokens a "
                                 "JOIN tokens t ON t.user_id = a.user_id AND t.hash = a.hash "
                                 "WHERE a.user_id = ? ORDER BY a.id",
                                 {user_id})) {
    tokens.push_back(
        {row.text(), row.text(), static_cast<rpc::Scopes>(row.number()), row.number(), row.text()});
  }
  return tokens;
}

void add_api_token(store::Sql& sql, const std::string& user_id, const ApiToken& token) {
  sql.run("INSERT INTO api_tokens (user_id, id, name, scopes, created_at, hash) VALUES (?, ?, ?, ?, ?, ?)",
          {user_id, token.id, token.name, std::int64_t{token.scopes}, token.created_at, token.hash});
}

void prune_api_tokens(store::Sql& sql, const std::string& user_id) {
  sql.run(
      "DELETE FROM api_tokens WHERE user_id = ? AND hash NOT IN (SELECT hash FROM tokens WHERE user_id = ?)",
      {user_id, user_id});
}

void erase_api_tokens(store::Sql& sql, const std::string& user_id) {
  sql.run("DELETE FROM api_tokens WHERE user_id = ?", {user_id});
}

}  // namespace qiguan::api
