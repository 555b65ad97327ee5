#include "server/features/lobby/invites.hpp"

#include <sstream>

#include <fmt/core.h>

#include "server/base/random.hpp"
#include "server/rooms/decide.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::lobby {
namespace {

constexpr Rate kInvitesToAUser{.burst = 10, .every_ms = kSecondMs};

std::string invite_key(const std::string& id) {
  return "invite:" + id;
}

// It is there while the invite is open. The store times it, as nodes must not compare their clocks.
std::string open_invite_key(const std::string& id) {
  return "open-invite:" + id;
}

Refusal invite_has_expired() {
  return {Code::expired, "That invite is no longer open."};
}

}  // namespace

Task<Invite> Invites::send(Account from, std::string to_id, std::string room_id) {
  const std::optional<delivery::PresenceEntry> to = co_await online_.find(to_id);
  const rooms::RoomView room = co_await rooms_.look(room_id);
  if (!to) throw Refusal(Code::not_found, "No such user is online.", "offline");
  if (!room->seat_of(from.user.id)) throw rooms::not_seated();
  if (from.blocked.contains(to_id) || to->blocked.contains(from.user.id))
    throw Refusal(Code::forbidden, "That user takes no invites from you.", "blocked");
  require_may_meet(from.affiliation, to->affiliation);
  require_not_muted(from, clock_.wall_ms());
  // The room's own refusals for these two are worded for the one who would sit down.
  if (room->is_banned(to_id, rooms_.time_in(*room)))
    throw Refusal(Code::forbidden, "That user was removed from this room, and can't come back yet.",
                  "invitee_kicked");
  if (room->terms.rated && to->user.guest)
    throw Refusal(Code::forbidden, "That user is a guest, and a rated table needs an account.",
                  "account_needed");
  const rooms::Command trial{to_id, rooms::Join{to->user}};
  const rooms::Decision decision = decide(*room, trial, rooms_.policy(), rooms_.time_in(*room));
  if (const auto* refusal = std::get_if<Refusal>(&decision)) throw *refusal;
  if (room->seat_of(to_id)) throw Refusal(Code::conflict, "That user already sits in this room.");

  const bool allowed = co_await rate_.take("invites-to:" + to_id, kInvitesToAUser);
  if (!allowed) throw Refusal(Code::rate_limited, "That user gets too many invites just now; wait a moment.");

  const Invite invite{new_id(clock_.now_ms()), room_id, from.user.id, to_id, room->seq};
  // Kept past its end, so that a late answer is told `expired`.
  co_await live_.cache_put(invite_key(invite.id),
                           fmt::format("{} {} {} {}", room_id, invite.from_id, to_id, invite.seq),
                           invite_ms_ + kHourMs);
  co_await live_.cache_put(open_invite_key(invite.id), "", invite_ms_);
  rpc::JsonWriter out;
  out.field("type", "invite.received").field("room_id", room_id).field("invite_id", invite.id);
  rpc::add_user(out, "from", from.user);
  notifier_.send(to_id, out.field("game", room->terms.game).field("expires_in_ms", invite_ms_).finish());
  co_return invite;
}

Task<rooms::RoomView> Invites::answer(User user, std::string invite_id, bool accepted) {
  const Invite invite = co_await find_open(std::move(invite_id), user.id);
  rooms::RoomView room;
  if (accepted) {
    room = co_await accept(invite, user);
  } else {
    co_await live_.cache_erase(open_invite_key(invite.id));
  }
  rpc::JsonWriter out;
  out.field("type", "invite.answered").field("room_id", invite.room_id).field("invite_id", invite.id);
  rpc::add_user(out, "user", user);
  notifier_.send(invite.from_id, out.field("accepted", accepted).finish());
  co_return room;
}

Task<Invite> Invites::find_open(std::string invite_id, std::string user_id) {
  const auto text = co_await live_.cache_find(invite_key(invite_id));
  Invite invite{invite_id};
  std::istringstream(text.value_or("")) >> invite.room_id >> invite.from_id >> invite.to_id >> invite.seq;
  if (invite.to_id != user_id) throw Refusal(Code::not_found, "There is no such invite.");
  const auto is_open = co_await live_.cache_find(open_invite_key(invite_id));
  const rooms::RoomView room = co_await rooms_.find(invite.room_id);
  if (!is_open || !room || room->filled_seq > invite.seq || !room->seat_of(invite.from_id) ||
      room->status != rooms::Status::wait) {
    throw invite_has_expired();
  }
  co_return invite;
}

Task<rooms::RoomView> Invites::accept(Invite invite, User user) {
  try {
    // That fills the room, and so expires the invite.
    co_return co_await seating_.join(std::move(user), invite.room_id);
  } catch (const Refusal& refusal) {
    if (refusal.code == Code::room_full || refusal.code == Code::not_found) throw invite_has_expired();
    throw;
  }
}

}  // namespace qiguan::lobby
