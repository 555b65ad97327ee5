#include <algorithm>

#include <fmt/format.h>

#include "server/base/random.hpp"
#include "server/base/unicode.hpp"
#include "server/features/accounts/api_token.hpp"
#include "server/features/api/module.hpp"
#include "server/features/api/policy.hpp"
#include "server/features/api/token_table.hpp"
#include "server/rpc/text_fields.hpp"

namespace qiguan::api {
namespace {

constexpr std::size_t kMaxApiTokens = 20;
constexpr std::size_t kMaxNameCharacters = 60;
constexpr Ms kTokenLifeMs = 36500 * kDayMs;

void write_token(JsonWriter& out, const ApiToken& token) {
  std::vector<std::string_view> scopes;
  for (std::size_t bit = 0; bit < kScopeNames.size(); ++bit) {
    if (token.scopes & bit_of(static_cast<Scope>(bit))) scopes.push_back(kScopeNames[bit]);
  }
  out.field("id", token.id).field("name", token.name).field("scopes", scopes);
  out.field("created_at", token.created_at);
}

ApiToken parse_new_token(const Fields& fields) {
  ApiToken token{.name = rpc::read_text(fields, "name"), .scopes = bit_of(Scope::read)};
  if (count_characters(token.name) > kMaxNameCharacters)
    throw fields.must_be("name", fmt::format("at most {} characters long", kMaxNameCharacters));
  for (const std::string& name : fields.texts("scopes", kScopeNames.size())) {
    const auto* found = std::ranges::find(kScopeNames, name);
    if (found == kScopeNames.end())
      throw fields.must_be("scopes", fmt::format("some of {}", fmt::join(kScopeNames, ", ")));
    token.scopes |= bit_of(static_cast<Scope>(found - kScopeNames.begin()));
  }
  return token;
}

Task<> create_token(const Clock& clock, accounts::Directory& directory, Caller& caller, ApiToken& token,
                    JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const std::string secret = accounts::new_api_token(user_id, token.scopes);
  token.created_at = clock.wall_ms();
  token.id = new_id(token.created_at);
  token.hash = accounts::hash_of_token(secret);
  const accounts::Visit visit{user_id, token.hash, token.created_at + kTokenLifeMs, caller.address()};
  co_await directory.change([&](store::Sql& sql) {
    accounts::save_visit(sql, visit);
    prune_api_tokens(sql, user_id);
    add_api_token(sql, user_id, token);
    if (api_tokens_of(sql, user_id).size() > kMaxApiTokens) {
      throw Refusal(Code::forbidden,
                    fmt::format("You can have {} API tokens; revoke one first.", kMaxApiTokens),
                    "token_limit");
    }
    return visit.user_id;
  });
  reply.field("api_token", [&] { write_token(reply, token); }).field("token", secret);
}

Task<> list_tokens(store::Database& database, Caller& caller, NoFields, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const auto tokens = co_await database.read([&](store::Sql& sql) { return api_tokens_of(sql, user_id); });
  reply.objects("api_tokens", tokens, [&](const ApiToken& token) { write_token(reply, token); });
}

Task<> revoke_token(accounts::Directory& directory, Caller& caller, const std::string& id, JsonWriter&) {
  std::string user_id = caller.user().id;
  co_await directory.change([&](store::Sql& sql) {
    const std::vector<ApiToken> tokens = api_tokens_of(sql, user_id);
    const auto token = std::ranges::find(tokens, id, &ApiToken::id);
    if (token == tokens.end()) throw Refusal(Code::not_found, "You have no such API token.");
    accounts::erase_token(sql, user_id, token->hash);
    prune_api_tokens(sql, user_id);
    return user_id;
  });
}

}  // namespace

void Module::install_token_routes(Registry& registry) {
  registry.route({"token.create", Access::account, Order::sequential, RateClass::login}, parse_new_token,
                 create_token, clock_, directory_);
  registry.route({"token.list", Access::account, Order::concurrent}, rpc::no_fields, list_tokens, database_);
  registry.route({"token.revoke", Access::account, Order::sequential, RateClass::login},
                 rpc::text_field("token_id"), revoke_token, directory_);
}

}  // namespace qiguan::api
