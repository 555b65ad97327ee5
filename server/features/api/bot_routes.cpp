#include "server/base/declared_bot.hpp"
#include "server/features/api/module.hpp"
#include "server/features/ratings/ranking_table.hpp"

namespace qiguan::api {
namespace {

Task<> declare_bot(const Clock& clock, accounts::Directory& directory, Caller& caller, NoFields,
                   JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const Ms now = clock.wall_ms();
  const Account account = co_await directory.change([&](store::Sql& sql) {
    User user = accounts::get_account(sql, user_id).user;
    user.avatar = kDeclaredBotAvatar;
    accounts::save_user(sql, user);
    ratings::rerank(sql, {user_id}, now);
    return user.id;
  });
  rpc::add_user(reply, "user", account.user);
}

}  // namespace

void Module::install_bot_routes(Registry& registry) {
  registry.route({"account.declare_bot", Access::account, Order::sequential, RateClass::login},
                 rpc::no_fields, declare_bot, clock_, directory_);
}

}  // namespace qiguan::api
