#include "server/features/api/http_api.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "common/text/strings.hpp"
#include "common/text/utf8.hpp"
#include "server/features/api/policy.hpp"
#include "server/rpc/request_json.hpp"

namespace qiguan::api {
namespace {

std::optional<std::string> bearer_token(std::string_view authorization) {
  constexpr std::string_view kScheme = "bearer ";
  if (authorization.empty()) return std::nullopt;
  if (!text::equal_ignoring_case(authorization.substr(0, kScheme.size()), kScheme))
    throw Refusal(Code::unauthenticated, "Send the token as Authorization: Bearer TOKEN.");
  return std::string(text::trim(authorization.substr(kScheme.size())));
}

// A value that is not of its field's type stays text, so that the route's parser names the fault.
std::string fields_in_query(const net::HttpRequest& request, const OpenApi::FieldTypes& types) {
  nlohmann::json fields = nlohmann::json::object();
  for (const auto& [name, type] : types) {
    const std::optional<std::string> value = rpc::query_parameter(request, name);
    if (!value) continue;
    if (!text::is_utf8(*value)) throw Refusal(Code::bad_request, name + " must be UTF-8.");
    const auto typed = nlohmann::json::parse(*value, nullptr, false);
    fields[name] =
        type != "string" && (typed.is_number() || typed.is_boolean()) ? typed : nlohmann::json(*value);
  }
  return fields.dump();
}

net::HttpResponse post_only(const std::string& type) {
  net::HttpResponse response =
      rpc::error_response({Code::bad_request, fmt::format("Send {} with POST.", type)});
  response.status = 405;
  response.headers.emplace_back("Allow", "POST");
  return response;
}

}  // namespace

const OpenApi& HttpApi::open_api() {
  return open_api_ ? *open_api_ : open_api_.emplace();
}

Task<net::HttpResponse> HttpApi::describe(net::HttpRequest /*request*/) {
  net::HttpResponse response{200, "application/json", open_api().document};
  response.headers.emplace_back("Cache-Control", "no-cache");
  co_return response;
}

Task<net::HttpResponse> HttpApi::respond(net::HttpRequest request) {
  const std::string type = request.path.substr(kApiPath.size());
  if (!sessions_.router.find(type))
    throw Refusal(Code::not_found, "There is no request of that type.", "unknown_type");
  const Transport transport = policy_of(type).transport;
  if (transport == Transport::websocket)
    throw Refusal(Code::bad_request, fmt::format("{} needs the WebSocket at /ws.", type), "needs_websocket");
  if (!request.posted && transport != Transport::public_get) co_return post_only(type);

  const std::unique_ptr<rpc::Call> call = parse(type, request);
  rpc::Session session(sessions_, nullptr, request.peer);
  Caller visitor{.peer = &request.peer, .session = &session};
  const std::optional<std::string> token = bearer_token(request.authorization);
  if (token) {
    co_await accounts_.log_in_with(*token, visitor);
  } else if (!request.posted) {
    co_await accounts_.log_in_anonymously(visitor);
  }
  session.admit(*call);
  if (token || request.posted) count(*call);
  call->reply.field("ok", true);
  co_await sessions_.router.run(*call);
  co_return rpc::json_response(200, call->reply);
}

std::unique_ptr<rpc::Call> HttpApi::parse(const std::string& type, const net::HttpRequest& request) {
  ++metrics().requests;
  const std::string text =
      request.posted ? *request.posted : fields_in_query(request, open_api().queries.at(type));
  const rpc::RequestJson json(text.empty() ? std::string_view("{}") : text,
                              sessions_.options.limits.json_depth);
  json.require_flawless();
  return sessions_.router.parse(type, json.fields());
}

void HttpApi::count(const rpc::Call& call) {
  if (!sessions_.options.limits_enabled) return;
  const rpc::Limits& limits = sessions_.options.limits;
  const Ms now = sessions_.clock.now_ms();
  const std::string& sender = call.caller.online ? call.caller.user().id : call.caller.address();
  const bool allowed = call.route->rate == RateClass::login
                           ? logins_.of(sender, now).take(limits.logins, now)
                           : requests_.of(sender, now).take(limits.requests, now);
  if (!allowed) throw rpc::too_fast();
}

}  // namespace qiguan::api
