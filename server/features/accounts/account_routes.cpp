#include "server/features/accounts/account_fields.hpp"
#include "server/features/accounts/module.hpp"
#include "server/features/accounts/names.hpp"

namespace qiguan::accounts {
namespace {

std::optional<std::string> read_optional_password(const Fields& fields, const char* name) {
  return fields.has(name) ? std::optional(read_password(fields, name)) : std::nullopt;
}

Task<> show_account(Profiles& profiles, Caller& caller, NoFields, JsonWriter& reply) {
  const Profiles::Details details = co_await profiles.details_of(caller.user().id);
  const Account& account = details.account;
  rpc::add_user(reply, "user", caller.user());
  reply.field("account", rpc::unless_empty(account.name)).field("email", rpc::unless_empty(account.email));
  reply.field("email_waits_until", details.email_waits_until).field("has_password", details.has_password);
  reply.field("admin", account.admin).field("muted_until", account.muted_until);
  reply.objects("blocked", details.blocked, [&](const User& user) { rpc::write_user(reply, user); });
}

struct BindEmail {
  std::string email;
  std::optional<std::string> password;
};

BindEmail parse_bind(const Fields& fields) {
  return {read_email(fields), read_optional_password(fields, "password")};
}

Task<> ask_to_bind(Passwords& passwords, Caller& caller, const BindEmail& request, JsonWriter&) {
  const Identity identity = identity_of(caller);
  bool gave_password = false;
  if (request.password) gave_password = co_await passwords.confirm(identity, *request.password);
  co_await passwords.emails().mail_binding_code(identity, request.email, gave_password);
}

Task<> confirm_email(Passwords& passwords, Caller& caller, const std::string& code, JsonWriter&) {
  return passwords.emails().bind(identity_of(caller), code);
}

struct ChangePassword {
  std::string old_password;
  std::string password;
};

ChangePassword parse_change(const Fields& fields) {
  return {read_optional_password(fields, "old_password").value_or(""), read_new_password(fields)};
}

Task<> change_password(Passwords& passwords, Caller& caller, const ChangePassword& request, JsonWriter&) {
  return passwords.change(identity_of(caller), request.old_password, request.password);
}

std::string parse_delete(const Fields& fields) {
  return read_optional_password(fields, "password").value_or("");
}

Task<> delete_account(Passwords& passwords, Profiles& profiles, Caller& caller, const std::string& password,
                      JsonWriter&) {
  const Identity identity = identity_of(caller);
  co_await passwords.confirm(identity, password);
  co_await profiles.erase(identity.user->id);
}

Task<> rename_user(Profiles& profiles, Caller& caller, const std::string& name, JsonWriter& reply) {
  const User user = co_await profiles.rename(caller.user().id, name);
  rpc::add_user(reply, "user", user);
}

std::string parse_avatar(const Fields& fields) {
  std::string avatar = fields.text("avatar");
  for (std::uint32_t number = 0; number < kBuiltinAvatars; ++number) {
    if (avatar == builtin_avatar(number)) return avatar;
  }
  throw fields.must_be("avatar", "from builtin:0 to " + builtin_avatar(kBuiltinAvatars - 1));
}

Task<> set_avatar(Profiles& profiles, Caller& caller, const std::string& avatar, JsonWriter& reply) {
  const User user = co_await profiles.set_avatar(caller.user().id, avatar);
  rpc::add_user(reply, "user", user);
}

struct Block {
  std::string user_id;
  bool blocked = false;
};

Block parse_block(const Fields& fields) {
  return {fields.text("user_id"), fields.flag("blocked")};
}

Task<> block_user(Profiles& profiles, Caller& caller, const Block& request, JsonWriter&) {
  return profiles.set_blocked(caller.user().id, request.user_id, request.blocked);
}

}  // namespace

void Module::install_account_routes(Registry& registry) {
  const auto parse_name = [this](const Fields& fields) { return read_name(fields, words_); };
  registry.route({"account.get", Access::user, Order::concurrent}, rpc::no_fields, show_account, profiles_);
  registry.route({"email.bind", Access::account, Order::concurrent, RateClass::login}, parse_bind,
                 ask_to_bind, passwords);
  registry.route({"email.confirm", Access::account, Order::sequential, RateClass::login}, read_code,
                 confirm_email, passwords);
  registry.route({"account.password", Access::account, Order::sequential, RateClass::login}, parse_change,
                 change_password, passwords);
  registry.route({"account.delete", Access::user, Order::sequential, RateClass::login}, parse_delete,
                 delete_account, passwords, profiles_);
  registry.route({"user.rename", Access::user, Order::sequential, RateClass::login}, parse_name, rename_user,
                 profiles_);
  registry.route({"user.avatar", Access::user, Order::sequential, RateClass::login}, parse_avatar, set_avatar,
                 profiles_);
  registry.route({"user.block", Access::user, Order::sequential, RateClass::login}, parse_block, block_user,
                 profiles_);
}

}  // namespace qiguan::accounts
