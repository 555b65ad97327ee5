#pragma once

#include <string>

#include "server/rpc/caller.hpp"

// A personal API token is USER.SCOPES.SECRET, where a login's is USER.SECRET. Its hash covers the scopes, so
// they can't be altered.

namespace qiguan::accounts {

std::string new_api_token(const std::string& user_id, rpc::Scopes scopes);

// These take either kind.
rpc::Scopes scopes_of_token(const std::string& token);
std::string hash_of_token(const std::string& token);

}  // namespace qiguan::accounts
