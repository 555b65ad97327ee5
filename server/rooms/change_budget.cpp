#include "server/rooms/change_budget.hpp"

#include <algorithm>

#include "server/base/overloaded.hpp"

namespace qiguan::rooms {
namespace {

// A little more than the protocol's `room.changed` takes.
std::int64_t frame_bytes(const Room& room, bool with_battle) {
  std::int64_t users = 0;
  for (const auto& seat : room.seats) {
    if (seat) users += std::ssize(seat->user.name) + std::ssize(seat->user.avatar);
  }
  const std::int64_t table = 800 + users + std::ssize(room.terms.start_fen);
  if (!with_battle) return table;
  return table + 700 + users + 24 * std::ssize(room.battle->plies) +
         7 * std::ssize(room.battle->game->legal());
}

std::int64_t cost_of(const Room& room, const Event& event) {
  const auto one_frame = [&] { return frame_bytes(room, room.shows_battle()); };
  return std::visit(Overloaded{
                        [&](const Seated&) { return 2 * frame_bytes(room, false); },
                        [&](const Readied&) { return frame_bytes(room, false); },
                        [&](const PresenceChanged& changed) { return changed.online ? 0 : 2 * one_frame(); },
                        [&](const UserChanged&) { return one_frame(); },
                        [&](const MuteChanged&) { return one_frame(); },
                        [&](const WatcherKicked&) { return one_frame(); },
                        [&](const GuestRightsChanged&) { return one_frame(); },
                        [](const auto&) { return std::int64_t{0}; },
                    },
                    event);
}

}  // namespace

bool ChangeBudget::take(const Room& room, const std::string& actor_id, const Event& event, Ms now_ms) {
  const std::int64_t bytes = cost_of(room, event);
  if (bytes == 0) return true;
  // A change that is larger than the burst needs a full allowance.
  const Rate of_such_changes{static_cast<int>(std::max<std::int64_t>(1, kBurstBytes / bytes)),
                             bytes * kSecondMs / kBytesPerSecond};
  return share_of(room, actor_id).allowance.take(of_such_changes, now_ms);
}

// A newcomer takes over the share of the one who left, or a new guest would bring a new one.
ChangeBudget::Share& ChangeBudget::share_of(const Room& room, const std::string& user_id) {
  auto* share = std::ranges::find(shares_, user_id, &Share::user_id);
  if (share != shares_.end()) return *share;
  share = &shares_[room.seat_of(shares_[0].user_id) ? 1 : 0];
  share->user_id = user_id;
  return *share;
}

}  // namespace qiguan::rooms
