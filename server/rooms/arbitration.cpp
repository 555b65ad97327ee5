// Decisions of a tournament's arbiters. Who may send these commands is for the tournament to say.
#include "server/rooms/decide.hpp"

namespace qiguan::rooms {

Decision decide(const Situation& situation, const SetPaused& set) {
  const Room& room = situation.room;
  if (room.status != Status::battle) return no_battle_is_running();
  if (room.battle->paused_at.has_value() == set.paused) return Events{};
  return Events{PauseChanged{set.paused}};
}

Decision decide(const Situation& situation, const AddTime& add) {
  if (situation.room.status != Status::battle) return no_battle_is_running();
  return Events{TimeAdded{add.seat, add.ms}};
}

Decision decide(const Situation& situation, const Adjudicate& ruling) {
  const Room& room = situation.room;
  if (room.status == Status::battle) return ending(*room.battle, ruling.outcome);
  if (!room.awaits_fixture()) return Events{};
  return Events{Started{room.fixture->battle_id}, Ended{ruling.outcome}, ResultShown{}};
}

Refusal not_in_tournaments() {
  return {Code::forbidden, "That is not possible at a tournament's board.", "tournament"};
}

}  // namespace qiguan::rooms
