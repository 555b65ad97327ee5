#include "server/features/accounts/login_flow.hpp"

#include "server/features/accounts/api_token.hpp"

namespace qiguan::accounts {

Identity identity_of(const Caller& caller) {
  return {caller.online ? std::optional(caller.user()) : std::nullopt, caller.token_hash(), caller.address()};
}

Task<> LoginFlow::require_unbanned_address(const Caller& caller) const {
  if (is_address_banned(caller))
    co_await store::if_possible(bus_.catch_up());  // it may just have been lifted
  if (is_address_banned(caller))
    throw banned("Your address is banned for now.", rules_.end_of_ban(caller.address()));
}

Task<> LoginFlow::save_battles_of_guest(const Caller& caller) {
  if (caller.online && caller.user().guest) co_await archiver_.flush_results_of(caller.user().id);
}

Task<Login> LoginFlow::resume(Logins& logins, const Caller& caller, std::string token) const {
  Login login = co_await logins.resume(std::move(token), caller.address());
  if (login.account.user.guest) co_await require_unbanned_address(caller);
  co_return login;
}

Task<> LoginFlow::enter(Caller& caller, const Login& login, rpc::LoginKind kind, JsonWriter& reply) {
  caller.log_in(login.account, login.token_hash, scopes_of_token(login.token));
  rpc::add_user(reply, "user", caller.user());
  if (kind == rpc::LoginKind::new_token) reply.field("token", login.token);
  for (const auto& hook : hooks_.logged_in) co_await hook(caller, kind, reply);
}

}  // namespace qiguan::accounts
