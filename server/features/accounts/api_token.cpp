#include "server/features/accounts/api_token.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/text/strings.hpp"
#include "server/base/random.hpp"
#include "server/features/accounts/secrets.hpp"

namespace qiguan::accounts {
namespace {

bool is_api_token(const std::string& token) {
  return std::ranges::count(token, '.') == 2;
}

}  // namespace

std::string new_api_token(const std::string& user_id, rpc::Scopes scopes) {
  return fmt::format("{}.{}.{}", user_id, int{scopes}, random_word(32));
}

rpc::Scopes scopes_of_token(const std::string& token) {
  if (!is_api_token(token)) return rpc::kUnrestricted;
  const std::size_t start = token.find('.') + 1;
  return static_cast<rpc::Scopes>(
      text::whole_number(token.substr(start, token.rfind('.') - start)).value_or(0));
}

// An API token hashes apart, or a node of 0.1.0, which knows no scopes, would take it for a login.
std::string hash_of_token(const std::string& token) {
  return quick_hash(is_api_token(token) ? "api:" + token : token);
}

}  // namespace qiguan::accounts
