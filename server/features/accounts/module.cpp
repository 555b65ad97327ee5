#include "server/features/accounts/module.hpp"

#include "server/features/accounts/api_token.hpp"
#include "server/features/accounts/login_cookie.hpp"

namespace qiguan::accounts {

Module::Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database, cluster::Bus& bus,
               cluster::Membership& membership, rooms::Rooms& rooms, archive::Archiver& archiver,
               delivery::Presence& presence, const words::WordList& words, const rpc::AccountHooks& hooks,
               const rpc::Options& site, const Options& options)
    : throttle(live, site.limits_enabled),
      directory(loop, clock, database, live),
      words_(words),
      site_(site),
      needs_consent_(options.needs_consent),
      logins_(loop, clock, database, directory, throttle, hooks, options.token_ms,
              options.guests_per_address),
      codes_(loop, clock, database, throttle, options),
      qq_(loop, clock, live, logins_, words,
          {options.qq, site.public_url + "/auth/qq", options.registration}),
      profiles_(loop, clock, database, directory, archiver, presence, hooks, options),
      flow_(clock, bus, archiver, rules, hooks),
      sync_(loop, clock, bus, membership, directory, rooms, presence, hooks),
      passwords(loop, clock, database, live, directory, logins_, codes_, throttle, options.registration) {}

void Module::install(Registry& registry) {
  install_auth_routes(registry);
  install_account_routes(registry);
  registry.page({kLoginCookiePath, rpc::PageCost::file, true},
                std::bind_front(login_cookie, std::cref(site_.public_url)));
  registry.set_admin_check([this](std::string user_id) { return directory.is_admin(std::move(user_id)); });
  registry.listen_on_every_node(sync_);
  registry.export_with_account(
      {"account",
       {"u.id", "u.name", "u.avatar", "u.created_at", "a.account", "a.email", "a.last_address"},
       "FROM users u JOIN accounts a ON a.user_id = u.id WHERE u.id = ?"});
  registry.export_with_account(
      {"blocked", {"blocked_id"}, "FROM blocks WHERE user_id = ? ORDER BY blocked_id"});
}

Task<> Module::log_in_with(std::string token, Caller& caller) {
  const Login login = co_await flow_.resume(logins_, caller, std::move(token));
  caller.log_in(login.account, login.token_hash, scopes_of_token(login.token));
}

Task<> Module::log_in_anonymously(Caller& caller) {
  static const Account nobody{.user = {.id = "anonymous"}, .tokens = {{"", 0}}};
  co_await flow_.require_unbanned_address(caller);
  caller.log_in(nobody, "");
}

}  // namespace qiguan::accounts
