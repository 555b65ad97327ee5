#include "server/rpc/router.hpp"

#include <spdlog/spdlog.h>

#include "server/base/worker.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::rpc {

void Router::add(Route route, Parser parse) {
  if (!routes_.emplace(route.type, Entry{route, std::move(parse)}).second)
    throw std::logic_error(fmt::format("two routes have the type {}", route.type));
}

const Route* Router::find(std::string_view type) const {
  const auto found = routes_.find(type);
  return found == routes_.end() ? nullptr : &found->second.route;
}

std::unique_ptr<Call> Router::parse(std::string_view type, const Fields& fields) const {
  const auto found = routes_.find(type);
  if (found == routes_.end())
    throw Refusal(Code::bad_request, "There is no request of that type.", "unknown_type");
  std::unique_ptr<Call> call = found->second.parse(fields);
  call->route = &found->second.route;
  return call;
}

Task<> Router::run(Call& call) {
  const Route& route = *call.route;
  if (call.caller.scopes != kUnrestricted) check_scopes_(call.caller.scopes, route.type);
  if (route.access == Access::account && call.caller.user().guest) throw rooms::account_needed();
  return route.rate == RateClass::chat || route.access == Access::admin ? check_and_run(call) : call.run();
}

// The checks that ask a store.
Task<> Router::check_and_run(Call& call) {
  if (call.route->rate == RateClass::chat) {
    const bool allowed = co_await chat_rate_.take(call.caller.user().id, options_.limits.chat);
    if (!allowed) throw too_fast();
  }
  if (call.route->access == Access::admin) {
    const bool admin = co_await is_admin_(call.caller.user().id);
    if (!admin) throw Refusal(Code::forbidden, "That is for admins.", "not_admin");
  }
  co_await call.run();
}

Refusal too_fast() {
  return {Code::rate_limited, "That was too fast; wait a moment."};
}

Refusal refusal_for(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const OverShare&) {
    return too_fast();
  } catch (const Unavailable& cause) {
    spdlog::debug("A request found the server unavailable: {}", cause.what());
  } catch (const std::exception& fault) {
    spdlog::error("A request failed: {}", fault.what());
  }
  return {Code::unavailable, "The server can't do that just now; try again."};
}

}  // namespace qiguan::rpc
