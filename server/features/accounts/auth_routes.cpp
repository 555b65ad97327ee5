#include "server/features/accounts/account_fields.hpp"
#include "server/features/accounts/module.hpp"
#include "server/features/accounts/names.hpp"

namespace qiguan::accounts {
namespace {

using rpc::LoginKind;

std::optional<std::string> parse_guest(const words::WordList& words, const Fields& fields) {
  return fields.has("name") ? std::optional(read_name(fields, words)) : std::nullopt;
}

Task<> enter_as_guest(LoginFlow& flow, Logins& logins, Caller& caller, const std::optional<std::string>& name,
                      JsonWriter& reply) {
  co_await flow.require_unbanned_address(caller);
  const Login login = co_await logins.new_guest(name, caller.address());
  co_await flow.enter(caller, login, LoginKind::new_token, reply);
}

Task<> resume_login(LoginFlow& flow, Logins& logins, Caller& caller, const std::string& token,
                    JsonWriter& reply) {
  const Login login = co_await flow.resume(logins, caller, token);
  co_await flow.enter(caller, login, LoginKind::resumed, reply);
}

Registration parse_registration(const words::WordList& words, bool needs_consent, const Fields& fields) {
  if (needs_consent && !fields.flag_or_false("consent"))
    throw Refusal(Code::bad_request, "Registering here needs consent to the site's terms.", "consent_needed");
  Registration form{checked_account_name(fields.text("account"), words), read_new_password(fields)};
  if (fields.has("email")) {
    form.email = read_email(fields);
    form.code = read_code(fields);
  }
  if (fields.has("name")) form.name = read_name(fields, words);
  return form;
}

Task<> register_account(LoginFlow& flow, Passwords& passwords, Caller& caller, const Registration& form,
                        JsonWriter& reply) {
  co_await flow.require_unbanned_address(caller);
  const Identity identity = identity_of(caller);
  const Login login = co_await passwords.sign_up(identity, form);
  co_await flow.enter(caller, login, LoginKind::new_token, reply);
}

Task<> mail_registration_code(Passwords& passwords, Caller& caller, const std::string& email, JsonWriter&) {
  return passwords.mail_registration_code(identity_of(caller), email);
}

struct Credentials {
  std::string account;
  std::string password;
};

Credentials parse_credentials(const Fields& fields) {
  return {fields.text("account"), read_password(fields, "password")};
}

Task<> log_in(LoginFlow& flow, Passwords& passwords, Caller& caller, const Credentials& given,
              JsonWriter& reply) {
  co_await flow.save_battles_of_guest(caller);
  const Identity identity = identity_of(caller);
  const Login login = co_await passwords.log_in(identity, given.account, given.password);
  co_await flow.enter(caller, login, LoginKind::new_token, reply);
}

Task<> mail_reset_code(Passwords& passwords, Caller& caller, const std::string& email, JsonWriter&) {
  return passwords.emails().mail_reset_code(identity_of(caller), email);
}

struct PasswordReset {
  std::string email;
  std::string code;
  std::string password;
};

PasswordReset parse_reset(const Fields& fields) {
  return {read_email(fields), read_code(fields), read_new_password(fields)};
}

Task<> reset_password(Passwords& passwords, Caller& caller, const PasswordReset& request, JsonWriter&) {
  return passwords.reset(identity_of(caller), request.email, request.code, request.password);
}

Task<> leave_for_qq(QqLogin& qq, Caller& caller, bool mobile, JsonWriter& reply) {
  const Identity identity = identity_of(caller);
  const QqLogin::Departure departure = co_await qq.start(identity, mobile);
  reply.field("url", departure.url).field("state", departure.state);
}

struct QqReturn {
  std::string code;
  std::string state;
};

QqReturn parse_qq_return(const Fields& fields) {
  return {fields.text("code"), fields.text("state")};
}

Task<> return_from_qq(LoginFlow& flow, QqLogin& qq, Caller& caller, const QqReturn& request,
                      JsonWriter& reply) {
  co_await flow.save_battles_of_guest(caller);
  const Identity identity = identity_of(caller);
  const Login login =
      co_await qq.finish(identity, request.code, request.state, !flow.is_address_banned(caller));
  co_await flow.enter(caller, login, LoginKind::new_token, reply);
}

Task<> log_out(Logins& logins, Caller& caller, bool everywhere, JsonWriter&) {
  const Identity identity = identity_of(caller);
  co_await logins.log_out(identity, everywhere);
  caller.log_out();
}

}  // namespace

void Module::install_auth_routes(Registry& registry) {
  registry.route({"auth.guest", Access::anyone, Order::sequential, RateClass::login},
                 std::bind_front(parse_guest, std::cref(words_)), enter_as_guest, flow_, logins_);
  registry.route({"auth.resume", Access::anyone, Order::sequential, RateClass::login},
                 rpc::text_field("token"), resume_login, flow_, logins_);
  registry.route({"auth.register", Access::anyone, Order::sequential, RateClass::login},
                 std::bind_front(parse_registration, std::cref(words_), needs_consent_), register_account,
                 flow_, passwords);
  registry.route({"auth.email_code", Access::anyone, Order::concurrent, RateClass::login}, read_email,
                 mail_registration_code, passwords);
  registry.route({"auth.login", Access::anyone, Order::sequential, RateClass::login}, parse_credentials,
                 log_in, flow_, passwords);
  registry.route({"auth.forgot", Access::anyone, Order::sequential, RateClass::login}, read_email,
                 mail_reset_code, passwords);
  registry.route({"auth.reset", Access::anyone, Order::sequential, RateClass::login}, parse_reset,
                 reset_password, passwords);
  registry.route({"auth.qq_start", Access::anyone, Order::sequential, RateClass::login},
                 rpc::flag_field("mobile"), leave_for_qq, qq_);
  registry.route({"auth.qq_finish", Access::anyone, Order::sequential, RateClass::login}, parse_qq_return,
                 return_from_qq, flow_, qq_);
  registry.route({"auth.logout", Access::user, Order::sequential, RateClass::login},
                 rpc::flag_field("everywhere"), log_out, logins_);
}

}  // namespace qiguan::accounts
