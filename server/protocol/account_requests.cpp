#include "server/protocol/requests.hpp"
#include "server/store/email_wait_table.hpp"

namespace qiguan::protocol::requests {
namespace {

Task<> show_account(Call& call) {
  const std::string user_id = call.user().id;
  const Ms now = call.hall.clock.wall_ms();
  std::vector<User> blocked;
  std::optional<store::EmailWait> wait;
  bool has_password = false;
  const store::Account account = co_await call.hall.database.read([&](store::Sql& sql) {
    blocked = blocked_users(sql, user_id);
    wait = find_email_wait(sql, user_id, now);
    has_password = !password_hash_of(sql, user_id).empty();
    return get_account(sql, user_id);
  });
  reply_with_user(call);
  call.reply.field("account", unless_empty(account.name)).field("email", unless_empty(account.email));
  call.reply.field("email_waits_until", wait ? wait->ends_at : 0).field("has_password", has_password);
  call.reply.field("admin", account.admin).field("muted_until", account.muted_until);
  call.reply.objects("blocked", blocked, [&](const User& user) { write_user(call.reply, user); });
}

Task<> delete_account(Call& call, std::string password) {
  const std::string user_id = call.user().id;
  co_await call.hall.passwords.confirm(call.session.caller(), std::move(password));
  call.hall.seekers.drop(user_id);
  co_await call.hall.lobby.make_free(user_id);
  // Or their last battle would settle for a user who is gone.
  co_await call.hall.archiver.flush_results_of(user_id);
  co_await call.hall.profiles.erase(user_id);
}

Task<> ask_to_bind(Call& call, std::string email, std::optional<std::string> password) {
  const accounts::Caller caller = call.session.caller();
  bool gave_password = false;
  if (password) gave_password = co_await call.hall.passwords.confirm(caller, std::move(*password));
  co_await call.hall.passwords.emails().mail_binding_code(caller, std::move(email), gave_password);
}

std::string read_password(const Fields& fields, const char* name) {
  return fields.has(name) ? fields.text(name, 1024) : "";
}

}  // namespace

Task<> email_bind(Call& call, const Fields& fields) {
  return ask_to_bind(
      call, read_email(fields),
      fields.has("password") ? std::optional(read_password(fields, "password")) : std::nullopt);
}

Task<> email_confirm(Call& call, const Fields& fields) {
  return in_turn([&call, code = read_code(fields)] {
    return call.hall.passwords.emails().bind(call.session.caller(), code);
  });
}

Task<> account_get(Call& call, const Fields&) {
  return show_account(call);
}

Task<> account_password(Call& call, const Fields& fields) {
  return in_turn([&call, old = read_password(fields, "old_password"), password = read_new_password(fields)] {
    return call.hall.passwords.change(call.session.caller(), old, password);
  });
}

Task<> account_delete(Call& call, const Fields& fields) {
  return delete_account(call, read_password(fields, "password"));
}

}  // namespace qiguan::protocol::requests
