#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "server/base/refusal.hpp"
#include "server/rooms/commands.hpp"
#include "server/rooms/events.hpp"
#include "server/rooms/room.hpp"

namespace qiguan::rooms {

// No events means that the command is fine and changes nothing.
using Decision = std::variant<Events, Refusal>;

// Pure. Before a user's command, the caller must have run Expire for every deadline up to `now_ms`.
// `chance` is a uniform random number, which a move in a game of chance needs.
Decision decide(const Room& room, const Command& command, const Policy& policy, Ms now_ms,
                std::uint64_t chance = 0);

// All that a decision may depend on, for the parts that decide() is made of.
struct Situation {
  const Room& room;
  const std::string& user_id;
  bool by_admin;
  const Policy& policy;
  Ms now_ms;
  std::uint64_t chance = 0;
};

Refusal not_seated();
Refusal already_seated();
Refusal account_needed();
Refusal kicked_out();
Refusal room_is_full();
Refusal no_battle_is_running();
Refusal not_in_tournaments();
Refusal illegal_move(game::Objection objection);

// table.cpp
Decision decide(const Situation& situation, const Join& join);
Decision decide(const Situation& situation, const SeatPair& pair);
Decision decide(const Situation& situation, const AddBot& add);
Decision decide(const Situation& situation, const Leave& leave);
Decision decide(const Situation& situation, const SetReady& set);
Decision decide(const Situation& situation, const Kick& kick);
Decision decide(const Situation& situation, const SetOnline& set);
Decision decide(const Situation& situation, const UpdateUser& update);
// Adds the events of a person who gives up a seat, or loses it by absence.
void vacate(const Room& room, int seat, Events& events);

// play.cpp
Decision decide(const Situation& situation, const Move& move);
Decision decide(const Situation& situation, const Resign& resign);
// Why the user can't act in the battle at all, if so.
std::optional<Refusal> objection_to_playing(const Situation& situation,
                                            std::optional<std::int64_t> after_seq);
// Adds the expiry of the open offer, if there is one.
void expire_offer(const Battle& battle, Events& events);
// The events that end the running battle.
Events ending(const Battle& battle, game::Outcome outcome);

// offers.cpp
Decision decide(const Situation& situation, const MakeOffer& offer);
Decision decide(const Situation& situation, const Answer& answer);
// Also once it is closed, as one that a bot grants is at once. Needs a battle.
std::string latest_offer_id(const Room& room);

// order.cpp
Decision decide(const Situation& situation, const Mute& mute);
Decision decide(const Situation& situation, const KickWatcher& kick);
Decision decide(const Situation& situation, const SetGuestRights& set);
Decision decide(const Situation& situation, const Abort& abort);

// arbitration.cpp
Decision decide(const Situation& situation, const SetPaused& set);
Decision decide(const Situation& situation, const AddTime& add);
Decision decide(const Situation& situation, const Adjudicate& ruling);

// deadlines.cpp
Decision decide(const Situation& situation, const Expire& expire);

}  // namespace qiguan::rooms
