// Decisions that keep order in a room, which are for its players and for admins.
#include "server/rooms/decide.hpp"

namespace qiguan::rooms {
namespace {

// Players have a say over watchers, but not over each other.
std::optional<Refusal> objection_to_ruling(const Situation& situation, const std::string& over_user_id) {
  if (situation.by_admin) return std::nullopt;
  if (!situation.room.seat_of(situation.user_id)) return not_seated();
  if (situation.room.seat_of(over_user_id))
    return Refusal(Code::forbidden, "That user is a player, not a watcher.");
  return std::nullopt;
}

}  // namespace

Decision decide(const Situation& situation, const Mute& mute) {
  if (auto refusal = objection_to_ruling(situation, mute.user_id)) return *refusal;
  const Room& room = situation.room;
  const bool admins_own = room.has_admin_mute(mute.user_id);
  if (admins_own && !mute.muted && !situation.by_admin)
    return Refusal(Code::forbidden, "Only an admin may lift an admin's mute.", "admin_mute");
  const bool muted = mute.user_id.empty() ? room.watchers_muted : room.has_muted(mute.user_id);
  // An admin who repeats a player's mute makes it their own.
  if ((mute.muted && situation.by_admin ? admins_own : muted) == mute.muted) return Events{};
  return Events{MuteChanged{mute.user_id, mute.muted, situation.by_admin}};
}

Decision decide(const Situation& situation, const KickWatcher& kick) {
  if (auto refusal = objection_to_ruling(situation, kick.user_id)) return *refusal;
  if (situation.room.fixture && !situation.by_admin) return not_in_tournaments();
  if (situation.room.seat_of(kick.user_id))
    return Refusal(Code::forbidden, "A player can't be kicked as a watcher.");
  return Events{WatcherKicked{kick.user_id, situation.policy.kick_ms}};
}

Decision decide(const Situation& situation, const SetGuestRights& set) {
  if (auto refusal = objection_to_ruling(situation, "")) return *refusal;
  if (situation.room.fixture && !situation.by_admin) return not_in_tournaments();
  if (situation.room.guests == set.rights) return Events{};
  return Events{GuestRightsChanged{set.rights}};
}

Decision decide(const Situation& situation, const Abort& abort) {
  if (!situation.by_admin) return Refusal(Code::forbidden, "Only an admin may abort a battle.");
  const bool running = situation.room.status == Status::battle;
  if (abort.closes_table) {
    if (running) return Refusal(Code::wrong_state, "A battle is running in this room; abort it first.");
    return Events{Closed{Closed::Why::admin}};
  }
  if (!running) return no_battle_is_running();
  Events events;
  expire_offer(*situation.room.battle, events);
  events.insert(events.end(), {Ended{{game::Result::ongoing, game::Reason::aborted}, true}, ResultShown{}});
  return events;
}

}  // namespace qiguan::rooms
