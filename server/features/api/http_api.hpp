#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/features/accounts/module.hpp"
#include "server/features/api/openapi.hpp"

namespace qiguan::api {

// Requests by HTTP. Each gets a session of its own, so it passes the same router and checks as one by
// WebSocket. Tasks throw Refusal or Unavailable.
class HttpApi {
 public:
  HttpApi(rpc::Session::Context& sessions, accounts::Module& accounts)
      : sessions_(sessions), accounts_(accounts) {}

  Task<net::HttpResponse> respond(net::HttpRequest request);
  Task<net::HttpResponse> describe(net::HttpRequest request);

 private:
  const OpenApi& open_api();
  std::unique_ptr<rpc::Call> parse(const std::string& type, const net::HttpRequest& request);
  void count(const rpc::Call& call);

  rpc::Session::Context& sessions_;
  accounts::Module& accounts_;
  std::optional<OpenApi> open_api_;  // made at its first use, as most sites have none
  // A session's own allowances would end with its request. By user, or by address where there is none.
  Allowances requests_;
  Allowances logins_;
};

}  // namespace qiguan::api
