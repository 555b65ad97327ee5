#include "server/protocol/routes.hpp"

#include "server/protocol/computer_requests.hpp"
#include "server/protocol/library_requests.hpp"
#include "server/protocol/requests.hpp"

namespace qiguan::protocol {

const Route* find_route(std::string_view type) {
  using namespace requests;
  // clang-format off
  static constexpr Route kRoutes[] = {
      {"battle.move",       Access::user,    Pace::normal, Order::in_line, battle_move},
      {"battle.resign",     Access::user,    Pace::normal, Order::in_line, battle_resign},
      {"battle.offer",      Access::user,    Pace::normal, Order::in_line, battle_offer},
      {"battle.answer",     Access::user,    Pace::normal, Order::in_line, battle_answer},
      {"ping",              Access::anyone,  Pace::normal, Order::aside,   ping},
      {"auth.guest",        Access::anyone,  Pace::login,  Order::in_line, auth_guest},
      {"auth.resume",       Access::anyone,  Pace::login,  Order::in_line, auth_resume},
      {"auth.register",     Access::anyone,  Pace::login,  Order::in_line, auth_register},
      {"auth.email_code",   Access::anyone,  Pace::login,  Order::aside,   auth_email_code},
      {"auth.login",        Access::anyone,  Pace::login,  Order::in_line, auth_login},
      {"auth.forgot",       Access::anyone,  Pace::login,  Order::in_line, auth_forgot},
      {"auth.reset",        Access::anyone,  Pace::login,  Order::in_line, auth_reset},
      {"auth.qq_start",     Access::anyone,  Pace::login,  Order::in_line, auth_qq_start},
      {"auth.qq_finish",    Access::anyone,  Pace::login,  Order::in_line, auth_qq_finish},
      {"auth.logout",       Access::user,    Pace::login,  Order::in_line, auth_logout},
      {"email.bind",        Access::account, Pace::login,  Order::aside,   email_bind},
      {"email.confirm",     Access::account, Pace::login,  Order::in_line, email_confirm},
      {"account.get",       Access::user,    Pace::normal, Order::aside,   account_get},
      {"account.password",  Access::account, Pace::login,  Order::in_line, account_password},
      {"account.delete",    Access::user,    Pace::login,  Order::in_line, account_delete},
      {"user.get",          Access::user,    Pace::normal, Order::aside,   user_get},
      {"user.rename",       Access::user,    Pace::login,  Order::in_line, user_rename},
      {"user.avatar",       Access::user,    Pace::login,  Order::in_line, user_avatar},
      {"user.block",        Access::user,    Pace::login,  Order::in_line, user_block},
      {"leaderboard.get",   Access::user,    Pace::normal, Order::aside,   leaderboard_get},
      {"room.create",       Access::user,    Pace::normal, Order::in_line, room_create},
      {"room.join",         Access::user,    Pace::normal, Order::in_line, room_join},
      {"room.get",          Access::user,    Pace::normal, Order::aside,   room_get},
      {"room.quick",        Access::user,    Pace::normal, Order::in_line, room_quick},
      {"room.switch",       Access::user,    Pace::normal, Order::in_line, room_switch},
      {"room.ready",        Access::user,    Pace::normal, Order::in_line, room_ready},
      {"room.leave",        Access::user,    Pace::normal, Order::in_line, room_leave},
      {"room.kick",         Access::user,    Pace::normal, Order::in_line, room_kick},
      {"lobby.tables",      Access::user,    Pace::normal, Order::aside,   lobby_tables},
      {"lobby.online",      Access::user,    Pace::normal, Order::aside,   lobby_online},
      {"match.join",        Access::user,    Pace::normal, Order::in_line, match_join},
      {"match.leave",       Access::user,    Pace::normal, Order::in_line, match_leave},
      {"invite.send",       Access::user,    Pace::speech, Order::in_line, invite_send},
      {"invite.answer",     Access::user,    Pace::normal, Order::in_line, invite_answer},
      {"watch.list",        Access::user,    Pace::normal, Order::aside,   watch_list},
      {"watch.join",        Access::user,    Pace::normal, Order::in_line, watch_join},
      {"watch.leave",       Access::user,    Pace::normal, Order::in_line, watch_leave},
      {"watch.users",       Access::user,    Pace::normal, Order::aside,   watch_users},
      {"watch.mute",        Access::user,    Pace::normal, Order::in_line, watch_mute},
      {"watch.kick",        Access::user,    Pace::normal, Order::in_line, watch_kick},
      {"watch.guests",      Access::user,    Pace::normal, Order::in_line, watch_guests},
      {"chat.send",         Access::user,    Pace::speech, Order::in_line, chat_send},
      {"chat.history",      Access::user,    Pace::normal, Order::aside,   chat_history},
      {"chat.phrases",      Access::user,    Pace::normal, Order::aside,   chat_phrases},
      {"report.send",       Access::user,    Pace::speech, Order::aside,   report_send},
      {"replay.get",        Access::user,    Pace::normal, Order::aside,   replay_get},
      {"replay.list",       Access::user,    Pace::normal, Order::aside,   replay_list},
      {"replay.share",      Access::user,    Pace::normal, Order::aside,   replay_share},
      {"replay.export",     Access::user,    Pace::normal, Order::aside,   replay_export},
      {"position.get",      Access::user,    Pace::normal, Order::aside,   position_get},
      {"admin.mute",        Access::admin,   Pace::normal, Order::in_line, admin_mute},
      {"admin.ban",         Access::admin,   Pace::normal, Order::in_line, admin_ban},
      {"admin.sanctions",   Access::admin,   Pace::normal, Order::aside,   admin_sanctions},
      {"admin.guests",      Access::admin,   Pace::normal, Order::in_line, admin_guests},
      {"admin.abort",       Access::admin,   Pace::normal, Order::in_line, admin_abort},
      {"admin.announce",    Access::admin,   Pace::normal, Order::in_line, admin_announce},
      {"admin.reports",     Access::admin,   Pace::normal, Order::aside,   admin_reports},
      {"admin.resolve",     Access::admin,   Pace::normal, Order::in_line, admin_resolve},
      {"admin.open_table",  Access::admin,   Pace::normal, Order::in_line, admin_open_table},
      {"admin.export",      Access::admin,   Pace::normal, Order::aside,   admin_export},
      {"admin.password",    Access::admin,   Pace::normal, Order::in_line, admin_password},
      {"admin.audit",       Access::admin,   Pace::normal, Order::aside,   admin_audit},
      {"site.get",          Access::anyone,  Pace::normal, Order::aside,   site_get},
      {"site.releases",     Access::anyone,  Pace::normal, Order::aside,   site_releases},
  };
  // clang-format on
  for (const std::span<const Route> table :
       {std::span<const Route>(kRoutes), library_routes(), computer_routes()}) {
    for (const Route& route : table) {
      if (route.type == type) return &route;
    }
  }
  return nullptr;
}

}  // namespace qiguan::protocol
