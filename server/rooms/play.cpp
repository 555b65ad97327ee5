// Decisions about moves and the end of a battle.
#include <algorithm>

#include "common/catalog.hpp"
#include "server/rooms/clocks.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::rooms {
namespace {

bool repeats_standing_move(const Situation& situation, const Move& move) {
  const auto& battle = situation.room.battle;
  return battle && move.ply < battle->plies.size() && battle->plies[move.ply].move == move.move &&
         battle->players[battle->mover_of(move.ply)].id == situation.user_id;
}

Moved timed(const Situation& situation, const Move& move) {
  const Battle& battle = *situation.room.battle;
  const Ms elapsed = std::max<Ms>(0, situation.now_ms - battle.turn_started_at - move.downtime_credit_ms);
  const Ms refunded = std::min(elapsed, refund_ms(battle, move.lag_ms, situation.policy.lag_quota_ms));
  TimeControl control = situation.room.terms.clock;
  if (battle.game->keeps_turn(move.move)) control.increment_ms = 0;  // it is earned once a turn
  return {move.move, total_after_move_ms(battle, control, elapsed - refunded), move.lag_ms, refunded};
}

}  // namespace

Decision decide(const Situation& situation, const Move& move) {
  const Room& room = situation.room;
  if (!game::kind_named(room.terms.game)->is_move_under(room.terms.opening, move.move)) {
    return Refusal(Code::bad_request, "That is not the form of a " + room.terms.game + " move.", "malformed");
  }
  if (repeats_standing_move(situation, move)) return Events{};
  if (auto refusal = objection_to_playing(situation, move.after_seq)) return *refusal;

  const Battle& battle = *room.battle;
  if (battle.paused_at) return Refusal(Code::wrong_state, "An arbiter has paused this battle.", "paused");
  if (move.ply != battle.plies.size()) {
    return Refusal(Code::stale_ply, "The next move is ply " + std::to_string(battle.plies.size()) + ".");
  }
  if (room.seat_of(situation.user_id) != battle.turn()) {
    return Refusal(Code::not_your_turn, "It is your opponent's turn.");
  }
  if (auto objection = battle.game->objection(move.move)) return illegal_move(std::move(*objection));

  Events events;
  expire_offer(battle, events);
  Moved moved = timed(situation, move);
  moved.uncovered = battle.game->uncover(move.move, situation.chance).letters();
  const game::Outcome outcome = battle.game.outcome_after(moved.move + moved.uncovered);
  events.emplace_back(std::move(moved));
  if (outcome.over()) events.insert(events.end(), {Ended{outcome}, ResultShown{}});
  return events;
}

Decision decide(const Situation& situation, const Resign& resign) {
  if (auto refusal = objection_to_playing(situation, resign.after_seq)) return *refusal;
  const int seat = *situation.room.seat_of(situation.user_id);
  return ending(*situation.room.battle, game::loss_for(seat, game::Reason::resignation));
}

std::optional<Refusal> objection_to_playing(const Situation& situation,
                                            std::optional<std::int64_t> after_seq) {
  const Room& room = situation.room;
  if (!room.seat_of(situation.user_id)) return not_seated();
  if (room.status != Status::battle) return no_battle_is_running();
  if (after_seq && *after_seq < room.battle->rewound_seq) {
    return Refusal(Code::stale_ply, "A move was taken back, or a new battle began, since you sent this.");
  }
  return std::nullopt;
}

void expire_offer(const Battle& battle, Events& events) {
  if (battle.offer) events.emplace_back(OfferClosed{battle.offer->id, OfferClosed::How::expired});
}

Events ending(const Battle& battle, game::Outcome outcome) {
  Events events;
  expire_offer(battle, events);
  events.insert(events.end(), {Ended{outcome}, ResultShown{}});
  return events;
}

Refusal illegal_move(game::Objection objection) {
  Refusal refusal(Code::illegal_move, std::move(objection.message), std::move(objection.detail));
  refusal.points = std::move(objection.points);
  return refusal;
}

}  // namespace qiguan::rooms
