#include "server/features/lobby/invites.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "server/base/packing.hpp"
#include "server/base/random.hpp"
#include "server/rooms/decide.hpp"
#include "server/rpc/shapes.hpp"

namespace qiguan::lobby {
namespace {

constexpr Rate kInvitesToAUser{.burst = 10, .every_ms = kSecondMs};
constexpr std::size_t kInvitesListed = 20;

std::string invite_key(const std::string& id) {
  return "invite:" + id;
}

// It is there while the invite is open. The store times it, as nodes must not compare their clocks.
std::string open_invite_key(const std::string& id) {
  return "open-invite:" + id;
}

// Journals of invites' ids.
std::string received_key(const std::string& user_id) {
  return "invites-received:" + user_id;
}
std::string sent_key(const std::string& user_id) {
  return "invites-sent:" + user_id;
}

bool still_stands(const Invite& invite, const rooms::RoomView& room) {
  return room && room->filled_seq <= invite.seq && room->seat_of(invite.from_id) &&
         room->status == rooms::Status::wait;
}

Refusal invite_has_expired() {
  return {Code::expired, "That invite is no longer open."};
}

}  // namespace

Task<Invite> Invites::send(Account from, std::string to_id, std::string room_id) {
  const std::optional<delivery::PresenceEntry> to = co_await online_.find(to_id);
  if (to) co_await screen_(from.user, to_id);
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

  const int seat = 1 - *room->seat_of(from.user.id);
  const bool allowed = co_await rate_.take("invites-to:" + to_id, kInvitesToAUser);
  if (!allowed) throw Refusal(Code::rate_limited, "That user gets too many invites just now; wait a moment.");

  const Invite invite{new_id(clock_.now_ms()), room_id, from.user.id, to_id, room->seq};
  // Kept past its end, so that a late answer is told `expired`.
  co_await live_.cache_put(invite_key(invite.id),
                           fmt::format("{} {} {} {}", room_id, invite.from_id, to_id, invite.seq),
                           invite_ms_ + kHourMs);
  const Listed listed{OpenInvite{invite, from.user, to->user, clock_.wall_ms() + invite_ms_}, room->terms,
                      seat};
  co_await live_.cache_put(open_invite_key(invite.id), packing::pack(listed.open), invite_ms_);
  co_await live_.journal_add(received_key(to_id), invite.id, kInvitesListed, invite_ms_);
  co_await live_.journal_add(sent_key(invite.from_id), invite.id, kInvitesListed, invite_ms_);
  rpc::JsonWriter out;
  write_listed(out.field("type", "invite.received"), listed);
  notifier_.send(to_id, out.field("expires_in_ms", invite_ms_).finish());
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

Task<> Invites::write_open(Account account, rpc::JsonWriter& out) {
  std::vector<Listed> received = co_await open_in(received_key(account.user.id));
  std::erase_if(received,
                [&](const Listed& listed) { return account.blocked.contains(listed.open.from.id); });
  const std::vector<Listed> sent = co_await open_in(sent_key(account.user.id));
  const auto write = [&](const Listed& listed) {
    write_listed(out, listed);
    out.field("expires_in_ms", std::clamp<Ms>(listed.open.expires_at - clock_.wall_ms(), 0, invite_ms_));
  };
  out.objects("received", received, write).objects("sent", sent, write);
}

Task<std::vector<Invites::Listed>> Invites::open_in(std::string journal) {
  std::vector<std::string> ids = co_await live_.journal(std::move(journal));
  std::ranges::reverse(ids);
  std::vector<Listed> found;
  for (const std::string& id : ids) {
    const std::optional<std::string> packed = co_await live_.cache_find(open_invite_key(id));
    if (!packed) continue;
    const auto open = packing::unpack<OpenInvite>(*packed);
    const rooms::RoomView room = co_await rooms_.find(open.invite.room_id);
    if (still_stands(open.invite, room))
      found.push_back({open, room->terms, 1 - *room->seat_of(open.from.id)});
  }
  co_return found;
}

void Invites::write_listed(rpc::JsonWriter& out, const Listed& listed) {
  const Invite& invite = listed.open.invite;
  out.field("room_id", invite.room_id).field("invite_id", invite.id);
  rpc::add_user(out, "from", listed.open.from);
  rpc::add_user(out, "to", listed.open.to);
  rpc::write_terms(out, listed.terms);
  out.field("standard_start", rooms::has_standard_start(listed.terms)).field("seat", listed.seat);
}

Task<Invite> Invites::find_open(std::string invite_id, std::string user_id) {
  const auto text = co_await live_.cache_find(invite_key(invite_id));
  Invite invite{invite_id};
  std::istringstream(text.value_or("")) >> invite.room_id >> invite.from_id >> invite.to_id >> invite.seq;
  if (invite.to_id != user_id) throw Refusal(Code::not_found, "There is no such invite.");
  const auto is_open = co_await live_.cache_find(open_invite_key(invite_id));
  const rooms::RoomView room = co_await rooms_.find(invite.room_id);
  if (!is_open || !still_stands(invite, room)) throw invite_has_expired();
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
