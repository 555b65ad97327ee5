#include "server/features/api/module.hpp"

#include "server/features/api/policy.hpp"
#include "server/features/api/token_table.hpp"

namespace qiguan::api {

void Module::install(Registry& registry) {
  install_token_routes(registry);
  install_bot_routes(registry);
  registry.page({.path = std::string(kApiPath), .takes_post = true},
                std::bind_front(&HttpApi::respond, &http_));
  registry.page({"/api/openapi.json"}, std::bind_front(&HttpApi::describe, &http_));
  registry.set_scope_check(require_scope);
  registry.on_account_erased(erase_api_tokens);
  registry.export_with_account(
      {"api_tokens", {"name", "created_at"}, "FROM api_tokens WHERE user_id = ? ORDER BY id"});
}

}  // namespace qiguan::api
