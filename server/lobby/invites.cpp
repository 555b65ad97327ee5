#include "server/lobby/invites.hpp"

#include <sstream>

#include <fmt/core.h>

#include "server/base/random.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::lobby {
namespace {

std::string invite_key(const std::string& id) {
  return "invite:" + id;
}

Refusal invite_has_expired() {
  return {Code::expired, "That invite is no longer open."};
}

}  // namespace

Task<> Invites::save(const Invite& invite) {
  // Kept past its end, so that a late answer is told `expired`.
  return live_.cache_put(invite_key(invite.id),
                         fmt::format("{} {} {} {} {}", invite.room_id, invite.from_id, invite.to_id,
                                     invite.seq, invite.expires_at),
                         invite_ms_ + kHourMs);
}

Task<Invite> Invites::send(std::string from_id, std::string to_id, std::string room_id) {
  const rooms::RoomView room = co_await rooms_.look(room_id);
  const Ms now = clock_.now_ms();
  if (!presence_.is_online(to_id)) throw Refusal(Code::not_found, "No such user is online.", "offline");
  if (!room->seat_of(from_id)) throw rooms::not_seated();
  if (presence_.either_blocks(from_id, to_id))
    throw Refusal(Code::forbidden, "That user takes no invites from you.", "blocked");
  const rooms::Command trial{to_id, rooms::Join{presence_.find(to_id)->account.user}};
  const rooms::Decision decision = decide(*room, trial, rooms_.policy(), now);
  if (const auto* refusal = std::get_if<Refusal>(&decision)) throw *refusal;
  if (room->seat_of(to_id)) throw Refusal(Code::conflict, "That user already sits in this room.");

  const Invite invite{new_id(now), room_id, from_id, to_id, room->seq, now + invite_ms_};
  co_await save(invite);
  co_return invite;
}

Task<Invite> Invites::find_open(std::string invite_id, std::string user_id) {
  const auto text = co_await live_.cache_find(invite_key(invite_id));
  Invite invite{invite_id};
  std::istringstream(text.value_or("")) >> invite.room_id >> invite.from_id >> invite.to_id >> invite.seq >>
      invite.expires_at;
  if (invite.to_id != user_id) throw Refusal(Code::not_found, "There is no such invite.");
  const rooms::RoomView room = co_await rooms_.find(invite.room_id);
  if (!room || room->filled_seq > invite.seq || !room->seat_of(invite.from_id) ||
      room->status != rooms::Status::wait || invite.expires_at <= clock_.now_ms()) {
    throw invite_has_expired();
  }
  co_return invite;
}

Task<> Invites::decline(Invite invite) {
  invite.expires_at = 0;
  co_await save(invite);
}

Task<rooms::RoomView> Invites::accept(Invite invite, User user) {
  try {
    co_return co_await lobby_.join(std::move(user),
                                   invite.room_id);  // which fills the room, and so expires the invite
  } catch (const Refusal& refusal) {
    if (refusal.code == Code::room_full || refusal.code == Code::not_found) throw invite_has_expired();
    throw;
  }
}

}  // namespace qiguan::lobby
