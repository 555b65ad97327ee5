#include "common/text/strings.hpp"
#include "server/features/accounts/account_fields.hpp"
#include "server/features/moderation/module.hpp"
#include "server/rpc/text_fields.hpp"

namespace qiguan::moderation {
namespace {

struct ImposeSanction {
  std::string user_id;
  Ms duration_ms = 0;
  std::string reason;
  bool with_addresses = false;
};

ImposeSanction parse_mute(const Fields& fields) {
  return {fields.text("user_id"), fields.integer("duration_ms", 0, 36500 * kDayMs),
          rpc::read_remark(fields, "reason")};
}

Task<> mute_user(Moderation& moderation, Caller& caller, const ImposeSanction& request, JsonWriter&) {
  return moderation.mute(audit_context_of(caller, request.reason), request.user_id, request.duration_ms);
}

ImposeSanction parse_ban(const Fields& fields) {
  ImposeSanction request = parse_mute(fields);
  request.with_addresses = fields.flag_or_false("address");
  return request;
}

Task<> ban_user(Moderation& moderation, Caller& caller, const ImposeSanction& request, JsonWriter&) {
  return moderation.ban(audit_context_of(caller, request.reason), request.user_id, request.duration_ms,
                        request.with_addresses);
}

Task<> list_sanctions(const Clock& clock, store::Database& database, Caller&, const PageRequest& page,
                      JsonWriter& reply) {
  const Ms now = clock.wall_ms();
  const auto found =
      co_await database.read([&](store::Sql& sql) { return current_sanctions(sql, now, page); });
  reply.objects("users", found.items, [&](const Sanction& sanction) {
    rpc::write_user(reply, sanction.user);
    reply.field("muted_until", sanction.muted_until).field("banned_until", sanction.banned_until);
  });
  rpc::write_cursor(reply, found.next_cursor);
}

Task<> find_users(store::Database& database, Caller&, const std::string& name, JsonWriter& reply) {
  constexpr std::size_t kMostFound = 20;
  const auto found =
      co_await database.read([&](store::Sql& sql) { return users_named(sql, text::trim(name), kMostFound); });
  reply.objects("users", found, [&](const NamedUser& named) {
    rpc::write_user(reply, named.user);
    reply.field("account", rpc::unless_empty(named.account));
  });
}

struct SetPassword {
  std::string account;
  std::string password;
};

SetPassword parse_password(const Fields& fields) {
  return {fields.text("account"), accounts::read_new_password(fields)};
}

Task<> set_password(Moderation& moderation, Caller& caller, const SetPassword& request, JsonWriter&) {
  return moderation.reset_password(audit_context_of(caller), request.account, request.password);
}

}  // namespace

void Module::install_user_routes(Registry& registry) {
  registry.route({"admin.mute", Access::admin}, parse_mute, mute_user, moderation);
  registry.route({"admin.ban", Access::admin}, parse_ban, ban_user, moderation);
  registry.route({"admin.sanctions", Access::admin, Order::concurrent}, rpc::page_fields, list_sanctions,
                 clock_, database_);
  registry.route({"admin.find_users", Access::admin, Order::concurrent}, rpc::text_field("name"), find_users,
                 database_);
  registry.route({"admin.password", Access::admin}, parse_password, set_password, moderation);
}

}  // namespace qiguan::moderation
