#pragma once

#include "server/features/api/http_api.hpp"

namespace qiguan::api {

// The site for programs: requests by HTTP with their OpenAPI document, personal API tokens, and bot accounts.
class Module {
 public:
  Module(store::Database& database, rpc::Session::Context& sessions, accounts::Module& accounts)
      : clock_(sessions.clock),
        database_(database),
        directory_(accounts.directory),
        http_(sessions, accounts) {}

  void install(Registry& registry);

 private:
  void install_token_routes(Registry& registry);
  void install_bot_routes(Registry& registry);

  const Clock& clock_;
  store::Database& database_;
  accounts::Directory& directory_;
  HttpApi http_;
};

}  // namespace qiguan::api
