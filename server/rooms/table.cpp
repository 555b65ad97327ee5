// Decisions about seats and readiness.
#include "server/rooms/decide.hpp"

namespace qiguan::rooms {
namespace {

Refusal battle_is_running() {
  return {Code::wrong_state, "A battle is running in this room."};
}

Refusal opponent_was_assigned() {
  return {Code::forbidden,
          "At a table that an admin or the queue arranged, the host does not choose the opponent.",
          "arranged"};
}

Origin origin_of(const SeatPair& pair) {
  if (pair.fixture) return Origin::tournament;
  if (pair.arranged) return Origin::arranged;
  return is_bot(pair.users[0]) || is_bot(pair.users[1]) ? Origin::casual : Origin::match;
}

}  // namespace

Decision decide(const Situation& situation, const Join& join) {
  const Room& room = situation.room;
  if (room.seat_of(join.user.id)) return Events{};
  if (room.fixture) return not_in_tournaments();
  if (room.is_banned(join.user.id, situation.now_ms)) return kicked_out();
  if (room.terms.rated && join.user.guest) return account_needed();
  const int seat = room.seats[join.preferred_seat] ? 1 - join.preferred_seat : join.preferred_seat;
  if (room.seats[seat]) return room_is_full();
  if (join.only_if_waiting && !(room.seats[1 - seat] && room.seats[1 - seat]->online)) {
    return Refusal(Code::wrong_state, "Nobody is waiting in this room.");
  }
  if (join.via == Join::Via::queue)
    return Events{Seated{.seat = seat, .user = join.user, .origin = Origin::match}, Readied{seat}};
  return Events{Seated{.seat = seat, .user = join.user, .quick = join.via == Join::Via::quick_join}};
}

Decision decide(const Situation& situation, const SeatPair& pair) {
  if (situation.room.status != Status::empty) return room_is_full();
  if (situation.room.terms.rated && (pair.users[0].guest || pair.users[1].guest)) return account_needed();
  Events events;
  for (const int seat : {0, 1})
    events.emplace_back(Seated{seat, pair.users[seat], pair.arranged, origin_of(pair), false, pair.fixture});
  if (!pair.arranged) events.insert(events.end(), {Readied{0}, Readied{1}});
  return events;
}

Decision decide(const Situation& situation, const AddBot& add) {
  const Room& room = situation.room;
  if (room.host_id != situation.user_id)
    return Refusal(Code::forbidden, "Only the host may add a bot.", "not_host");
  if (!conduct_of(room.origin).add_bot) return opponent_was_assigned();
  const int seat = 1 - *room.seat_of(room.host_id);
  if (room.seats[seat]) return room_is_full();
  return Events{Seated{seat, add.bot}, Readied{seat}};
}

// A bot goes first, so that it never sits alone.
void vacate(const Room& room, int seat, Events& events) {
  if (room.seats_bot(1 - seat)) events.emplace_back(Unseated{1 - seat, room.seats[1 - seat]->user.id});
  events.emplace_back(Unseated{seat, room.seats[seat]->user.id});
}

Decision decide(const Situation& situation, const Leave& leave) {
  const Room& room = situation.room;
  const auto seat = room.seat_of(situation.user_id);
  if (!seat) return not_seated();
  if (leave.when == Leave::When::lingering && !room.seats[*seat]->lingering) return already_seated();
  if (room.awaits_fixture()) return not_in_tournaments();
  Events events;
  if (room.status == Status::battle) {
    if (leave.when != Leave::When::always) return battle_is_running();
    events = ending(*room.battle, game::loss_for(*seat, game::Reason::resignation));
  }
  vacate(room, *seat, events);
  return events;
}

Decision decide(const Situation& situation, const SetReady& set) {
  const Room& room = situation.room;
  const auto seat = room.seat_of(situation.user_id);
  if (!seat) return not_seated();
  if (room.fixture && !(set.ready && room.awaits_fixture())) return not_in_tournaments();
  if (room.status == Status::battle) return battle_is_running();
  // A request can be carried out after its connection closed, and an absent player is never ready.
  if (room.seats[*seat]->ready == set.ready || !room.seats[*seat]->online) return Events{};
  Events events{Readied{*seat, set.ready}};
  // A bot always wants the rematch. If the seats swap, they have by then.
  if (room.status == Status::battle_over && room.seats_bot(1 - *seat))
    events.emplace_back(Readied{room.terms.keep_sides ? 1 - *seat : *seat});
  return events;
}

Decision decide(const Situation& situation, const Kick& kick) {
  const Room& room = situation.room;
  const auto seat = room.seat_of(kick.user_id);
  if (!seat) return Refusal(Code::not_found, "That user has no seat in this room.");
  if (room.fixture) return not_in_tournaments();
  if (room.host_id != situation.user_id)
    return Refusal(Code::forbidden, "Only the host may kick.", "not_host");
  if (kick.user_id == situation.user_id)
    return Refusal(Code::forbidden, "You can't kick yourself; leave instead.");
  if (!conduct_of(room.origin).kick) return opponent_was_assigned();
  if (room.status == Status::battle) return battle_is_running();
  return Events{Unseated{*seat, kick.user_id, true, situation.policy.kick_ms}};
}

Decision decide(const Situation& situation, const SetOnline& set) {
  const auto seat = situation.room.seat_of(situation.user_id);
  if (!seat || situation.room.seats[*seat]->online == set.online) return Events{};
  return Events{PresenceChanged{*seat, set.online}};
}

Decision decide(const Situation& situation, const UpdateUser& update) {
  const auto seat = situation.room.seat_of(update.user.id);
  if (!seat || situation.room.seats[*seat]->user == update.user) return Events{};
  return Events{UserChanged{*seat, update.user}};
}

}  // namespace qiguan::rooms
