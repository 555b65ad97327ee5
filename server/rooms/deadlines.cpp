#include "server/rooms/deadlines.hpp"

#include <algorithm>
#include <limits>

#include "server/rooms/clocks.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::rooms {
namespace {

constexpr Ms kNever = std::numeric_limits<Ms>::max();

// The flag waits for a move that may be on its way.
Ms flag_falls_at(const Room& room, const Policy& policy) {
  const Battle& battle = *room.battle;
  return battle.turn_started_at + turn_allowance_ms(battle, room.terms.clock) +
         refund_ms(battle, battle.sides[battle.turn()].lag_ms, policy.lag_quota_ms);
}

// A tournament gives its players a time of its own to come.
bool is_awaited(const Room& room, int seat) {
  return room.awaits_fixture() ||
         (room.fixture && room.status == Status::battle && !room.battle->has_moved(seat));
}

// The computer does not mind waiting, so against it only the clock ends a battle.
bool is_on_grace(const Room& room, int seat) {
  const auto& sitter = room.seats[seat];
  const bool plays_computer = room.status == Status::battle && room.battle->has_bot();
  return sitter && !sitter->online && !plays_computer && !is_awaited(room, seat);
}

Ms grace_ends_at(const Room& room, int seat, const Policy& policy) {
  if (!is_on_grace(room, seat)) return kNever;
  const auto& sitter = room.seats[seat];
  if (room.status == Status::battle) {
    if (room.battle->turn() != seat || room.battle->paused_at) return kNever;
    return std::max(sitter->absent_since, room.battle->turn_started_at) + policy.grace_ms;
  }
  // The host of a private room is often away in another app, sending the link.
  const bool private_host = room.terms.is_private && room.host_id == sitter->user.id;
  return sitter->absent_since + (private_host || room.arranged ? policy.long_grace_ms : policy.grace_ms);
}

// When the status itself runs out, whoever is online.
Ms status_ends_at(const Room& room, const Policy& policy) {
  switch (room.status) {
    case Status::empty:
      return room.changed_at + policy.empty_ms;
    case Status::match_success:
      return room.countdown_from + policy.countdown_ms;
    case Status::battle:
      return room.battle->paused_at ? *room.battle->paused_at + kMaxPauseMs : flag_falls_at(room, policy);
    default:
      return room.changed_at + (room.is_duel() ? policy.empty_ms : policy.idle_ms);
  }
}

// An opponent who never came loses too.
Events no_show(const Room& room) {
  const Battle& battle = *room.battle;
  const int other = 1 - battle.turn();
  const bool has_winner = room.seats[other]->online || room.seats[other]->came || battle.has_moved(other);
  return ending(battle, has_winner ? game::loss_for(battle.turn(), game::Reason::forfeit)
                                   : game::Outcome{game::Result::ongoing, game::Reason::forfeit});
}

Events forfeit(const Room& room, game::Reason reason) {
  const Battle& battle = *room.battle;
  const bool counts = room.fixture || (battle.has_moved(0) && battle.has_moved(1));
  return ending(battle, counts ? game::loss_for(battle.turn(), reason)
                               : game::Outcome{game::Result::ongoing, game::Reason::aborted});
}

Events end_of_status(const Room& room, const Expire& expire) {
  switch (room.status) {
    case Status::empty:
      return {Closed{Closed::Why::empty}};
    case Status::match_success:
      return {Started{room.fixture ? room.fixture->battle_id : expire.unused_id}};
    case Status::battle: {
      if (room.battle->paused_at) return {PauseChanged{false}};
      if (room.battle->awaits_first_move()) return no_show(room);
      Events events = forfeit(room, game::Reason::timeout);
      events.insert(events.end() - 2, FlagFell{});
      return events;
    }
    default:
      return {Closed{room.is_duel() ? Closed::Why::empty : Closed::Why::idle}};
  }
}

}  // namespace

Ms next_deadline(const Room& room, const Policy& policy) {
  return std::min(
      {status_ends_at(room, policy), grace_ends_at(room, 0, policy), grace_ends_at(room, 1, policy)});
}

Decision decide(const Situation& situation, const Expire& expire) {
  const Room& room = situation.room;
  const Ms due = next_deadline(room, situation.policy);
  if (situation.now_ms < due) return Events{};
  if (due == status_ends_at(room, situation.policy)) return end_of_status(room, expire);
  if (room.status == Status::battle) return forfeit(room, game::Reason::abandoned);
  Events events;
  vacate(room, due == grace_ends_at(room, 0, situation.policy) ? 0 : 1, events);
  return events;
}

std::optional<Ms> grace_left_ms(const Room& room, int seat, const Policy& policy, Ms now_ms) {
  if (!is_on_grace(room, seat)) return std::nullopt;
  const Ms ends_at = grace_ends_at(room, seat, policy);
  return ends_at == kNever ? policy.grace_ms : std::max<Ms>(0, ends_at - now_ms);
}

std::optional<Ms> countdown_left_ms(const Room& room, const Policy& policy, Ms now_ms) {
  if (room.status != Status::match_success) return std::nullopt;
  return std::max<Ms>(0, status_ends_at(room, policy) - now_ms);
}

}  // namespace qiguan::rooms
