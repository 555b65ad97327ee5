#include "server/protocol/routes.hpp"

#include "server/protocol/requests.hpp"

namespace qiguan::protocol {

const Route* find_route(std::string_view type) {
  using namespace requests;
  // clang-format off
  static constexpr Route routes[] = {
      {"battle.move",   Access::user,   Pace::normal, Order::in_line, battle_move},
      {"battle.resign", Access::user,   Pace::normal, Order::in_line, battle_resign},
      {"battle.offer",  Access::user,   Pace::normal, Order::in_line, battle_offer},
      {"battle.answer", Access::user,   Pace::normal, Order::in_line, battle_answer},
      {"ping",          Access::anyone, Pace::normal, Order::aside,   ping},
      {"auth.guest",    Access::anyone, Pace::login,  Order::in_line, auth_guest},
      {"auth.resume",   Access::anyone, Pace::login,  Order::in_line, auth_resume},
      {"user.rename",   Access::user,   Pace::login,  Order::in_line, user_rename},
      {"room.create",   Access::user,   Pace::normal, Order::in_line, room_create},
      {"room.join",     Access::user,   Pace::normal, Order::in_line, room_join},
      {"room.get",      Access::user,   Pace::normal, Order::aside,   room_get},
      {"room.quick",    Access::user,   Pace::normal, Order::in_line, room_quick},
      {"room.switch",   Access::user,   Pace::normal, Order::in_line, room_switch},
      {"room.ready",    Access::user,   Pace::normal, Order::in_line, room_ready},
      {"room.leave",    Access::user,   Pace::normal, Order::in_line, room_leave},
      {"room.kick",     Access::user,   Pace::normal, Order::in_line, room_kick},
      {"watch.list",    Access::user,   Pace::normal, Order::aside,   watch_list},
      {"watch.join",    Access::user,   Pace::normal, Order::in_line, watch_join},
      {"watch.leave",   Access::user,   Pace::normal, Order::in_line, watch_leave},
      {"chat.send",     Access::user,   Pace::chat,   Order::in_line, chat_send},
      {"replay.get",    Access::user,   Pace::normal, Order::aside,   replay_get},
      {"replay.list",   Access::user,   Pace::normal, Order::aside,   replay_list},
      {"replay.share",  Access::user,   Pace::normal, Order::aside,   replay_share},
      {"replay.export", Access::user,   Pace::normal, Order::aside,   replay_export},
      {"position.get",  Access::user,   Pace::normal, Order::aside,   position_get},
  };
  // clang-format on
  for (const Route& route : routes) {
    if (route.type == type) return &route;
  }
  return nullptr;
}

}  // namespace qiguan::protocol
