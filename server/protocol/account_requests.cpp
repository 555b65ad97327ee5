#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

Task<> show_account(Call& call) {
  const std::string user_id = call.user().id;
  std::vector<User> blocked;
  const store::Account account = co_await call.hall.database.read([&](store::Sql& sql) {
    blocked = blocked_users(sql, user_id);
    return get_account(sql, user_id);
  });
  reply_with_user(call);
  call.reply.field("account", unless_empty(account.name)).field("email", unless_empty(account.email));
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

std::string read_password(const Fields& fields, const char* name) {
  return fields.has(name) ? fields.text(name, 1024) : "";
}

}  // namespace

Task<> email_bind(Call& call, const Fields& fields) {
  return in_turn([&call, email = read_email(fields)] {
    return call.hall.passwords.mail_binding_code(call.session.caller(), email);
  });
}

Task<> email_confirm(Call& call, const Fields& fields) {
  return in_turn([&call, code = read_code(fields)] {
    return call.hall.passwords.bind_email(call.session.caller(), code);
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
