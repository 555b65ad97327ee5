#include "server/rooms/invariants.hpp"

namespace qiguan::rooms {
namespace {

std::optional<std::string_view> broken_battle_invariant(const Room& room, const Battle& battle) {
  const bool over = battle.outcome.over();
  // An ended battle keeps the status `battle` or `timeout` until the next event shows its result.
  if (!over && room.status != Status::battle && room.status != Status::timeout)
    return "its status says that no battle runs, but one has no outcome";
  if (battle.clocks_ms[0] < 0 || battle.clocks_ms[1] < 0) return "a clock is below zero";
  if (battle.offer && over) return "an offer is open after the end of the battle";
  if (battle.offer && battle.offer->seat != 0 && battle.offer->seat != 1) return "an offer is from no seat";
  if (!room.shows_battle()) return std::nullopt;
  for (const int seat : {0, 1}) {
    if (!room.seats[seat] || room.seats[seat]->user.id != battle.players[seat].id)
      return "a player of its battle is not in their seat";
  }
  return std::nullopt;
}

}  // namespace

Status status_of_seats(const Room& room) {
  const auto& [first, second] = room.seats;
  if (!first || !second) return first || second ? Status::wait : Status::empty;
  return first->ready && second->ready ? Status::match_success : Status::multiple_wait;
}

std::optional<std::string_view> broken_invariant(const Room& room) {
  const auto& [first, second] = room.seats;
  if (first && second && first->user.id == second->user.id) return "one user has both seats";
  if (!room.host_id.empty() && !room.seat_of(room.host_id)) return "its host has no seat";
  if (!room.shows_battle() && room.status != status_of_seats(room))
    return "its status does not fit its seats";
  if (room.battle) return broken_battle_invariant(room, *room.battle);
  if (room.shows_battle()) return "its status needs a battle, and it has none";
  return std::nullopt;
}

}  // namespace qiguan::rooms
