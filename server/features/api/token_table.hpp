#pragma once

#include <string>
#include <vector>

#include "server/rpc/caller.hpp"
#include "server/store/sql.hpp"

// What a user sees of their API tokens. Each also stands among their logins' tokens, which is what makes it
// valid, and so ends with those when the password changes.

namespace qiguan::api {

struct ApiToken {
  std::string id;
  std::string name;
  rpc::Scopes scopes = 0;
  Ms created_at = 0;
  std::string hash;
};

// The valid ones, oldest first.
std::vector<ApiToken> api_tokens_of(store::Sql& sql, const std::string& user_id);
void add_api_token(store::Sql& sql, const std::string& user_id, const ApiToken& token);
// Forgets those that are no longer valid.
void prune_api_tokens(store::Sql& sql, const std::string& user_id);
void erase_api_tokens(store::Sql& sql, const std::string& user_id);

}  // namespace qiguan::api
