#include "server/accounts/names.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol::requests {
namespace {

bool is_from_banned_address(const Call& call) {
  return call.hall.moderation.is_banned(call.session.caller().address);
}

void require_unbanned_address(const Call& call) {
  if (!is_from_banned_address(call)) return;
  throw accounts::banned("Your address is banned for now.",
                         call.hall.moderation.end_of_ban(call.session.caller().address));
}

// The room as it is once it has taken note of the user's return.
Task<rooms::RoomView> return_to(Call& call, std::string room_id) {
  std::vector<std::string> ids(1, room_id);
  co_await call.hall.gallery.recount(std::move(ids));
  try {
    rooms::Command catch_up{call.user().id, rooms::CatchUp{}};
    co_return co_await call.hall.rooms.submit(room_id, std::move(catch_up));
  } catch (const std::exception&) {
    // It is paused, which need not keep the user from seeing it, or gone.
  }
  co_return co_await call.hall.rooms.follow(std::move(room_id));
}

void enter(Call& call, const accounts::Login& login) {
  call.session.log_in(login);
  call.visitor = call.session.visitor();
  reply_with_user(call);
}

Task<> hand_over_seat(Call& call) {
  const auto seat = co_await call.hall.rooms.seat_of(call.user().id);
  rooms::RoomView room;
  if (seat) room = co_await return_to(call, *seat);
  if (!room || !room->seat_of(call.user().id)) {
    call.reply.field("room", nullptr);
    co_return;
  }
  call.hall.presence.set_room(call.user().id, room->id);
  hand_over(call, *room);
}

Task<> tell_of_missed_battle(Call& call) {
  std::optional<store::BattleHead> missed;
  if (!call.hall.rooms.is_paused()) missed = co_await call.hall.missed_battles.find(call.user().id);
  call.reply.field("last_battle", object_or_null(missed, [&](const store::BattleHead& battle) {
                     write_listed_replay(call.reply, battle);
                   }));
}

Task<> enter_with_new_token(Call& call, Task<accounts::Login> logging_in) {
  const accounts::Login login = co_await std::move(logging_in);
  enter(call, login);
  call.reply.field("token", login.token);
  if (!login.account.user.guest) co_await hand_over_seat(call);  // they may be playing on another device
}

// A guest's battles go to the account, and the latest may not be in the database yet.
Task<> enter_account(Call& call, Task<accounts::Login> logging_in) {
  const accounts::Caller caller = call.session.caller();
  if (caller.user && caller.user->guest) co_await call.hall.archiver.flush_results_of(caller.user->id);
  co_await enter_with_new_token(call, std::move(logging_in));
}

Task<> enter_again(Call& call, std::string token) {
  const accounts::Login login =
      co_await call.hall.logins.resume(std::move(token), call.session.caller().address);
  if (login.account.user.guest) require_unbanned_address(call);
  enter(call, login);
  co_await tell_of_missed_battle(call);
  co_await hand_over_seat(call);
}

Task<> leave_login(Call& call, bool everywhere) {
  co_await call.hall.logins.log_out(call.session.caller(), everywhere);
  call.session.log_out();
}

Task<> leave_for_qq(Call& call, bool mobile) {
  const accounts::QqLogin::Departure departure = co_await call.hall.qq.start(call.session.caller(), mobile);
  call.reply.field("url", departure.url).field("state", departure.state);
}

}  // namespace

Task<> auth_guest(Call& call, const Fields& fields) {
  std::optional<std::string> name;
  if (fields.has("name"))
    name = accounts::checked_name(fields.text("name", net::kMaxMessageBytes), call.hall.words);
  return in_turn([&call, name] {
    require_unbanned_address(call);
    return enter_with_new_token(call, call.hall.logins.new_guest(name, call.session.caller().address));
  });
}

Task<> auth_resume(Call& call, const Fields& fields) {
  return enter_again(call, fields.text("token"));
}

Task<> auth_register(Call& call, const Fields& fields) {
  accounts::Registration form{accounts::checked_account_name(fields.text("account"), call.hall.words),
                              read_new_password(fields)};
  if (fields.has("email")) {
    form.email = read_email(fields);
    form.code = read_code(fields);
  }
  if (fields.has("name"))
    form.name = accounts::checked_name(fields.text("name", net::kMaxMessageBytes), call.hall.words);
  return in_turn([&call, form] {
    require_unbanned_address(call);
    return enter_with_new_token(call, call.hall.passwords.sign_up(call.session.caller(), form));
  });
}

Task<> auth_email_code(Call& call, const Fields& fields) {
  return call.hall.passwords.mail_registration_code(call.session.caller(), read_email(fields));
}

Task<> auth_login(Call& call, const Fields& fields) {
  return in_turn([&call, account = fields.text("account"), password = fields.text("password", 1024)] {
    return enter_account(call, call.hall.passwords.log_in(call.session.caller(), account, password));
  });
}

Task<> auth_forgot(Call& call, const Fields& fields) {
  return call.hall.passwords.emails().mail_reset_code(call.session.caller(), read_email(fields));
}

Task<> auth_reset(Call& call, const Fields& fields) {
  return call.hall.passwords.reset(call.session.caller(), read_email(fields), read_code(fields),
                                   read_new_password(fields));
}

Task<> auth_qq_start(Call& call, const Fields& fields) {
  return leave_for_qq(call, fields.flag_or_false("mobile"));
}

Task<> auth_qq_finish(Call& call, const Fields& fields) {
  return in_turn([&call, code = fields.text("code"), state = fields.text("state")] {
    return enter_account(
        call, call.hall.qq.finish(call.session.caller(), code, state, !is_from_banned_address(call)));
  });
}

Task<> auth_logout(Call& call, const Fields& fields) {
  return leave_login(call, fields.flag_or_false("everywhere"));
}

}  // namespace qiguan::protocol::requests
