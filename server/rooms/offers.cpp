// Decisions about draws and undos, which need the opponent's consent.
#include <algorithm>

#include "server/rooms/decide.hpp"

namespace qiguan::rooms {
namespace {

// An offer's id says which room made it, so a late answer is told from a wrong one without keeping old
// offers.
std::string offer_id_prefix(const Room& room) {
  return room.id + '-';
}

Offer next_offer(const Room& room, OfferKind kind, int seat) {
  return {offer_id_prefix(room) + std::to_string(room.seq + 1), kind, seat};
}

Refusal offer_is_open() {
  return {Code::conflict, "An offer is already open.", "offer_open"};
}

// Granted in the same step, so that the bot's move can't overtake it.
Decision undo_against_bot(const Situation& situation, int seat, std::optional<std::int64_t> after_seq) {
  const Battle& battle = *situation.room.battle;
  if (battle.offer) return offer_is_open();
  if (!battle.has_moved(seat)) return Refusal(Code::wrong_state, "You have no move to take back.");
  if (auto refusal = objection_to_playing(situation, after_seq)) return *refusal;
  const auto own = std::ranges::find(battle.plies.rbegin(), battle.plies.rend(), seat, &Ply::seat);
  const int plies = static_cast<int>(own - battle.plies.rbegin()) + 1;
  const Offer offer = next_offer(situation.room, OfferKind::undo, seat);
  return Events{Offered{offer}, OfferClosed{offer.id, OfferClosed::How::accepted}, Undone{plies}};
}

}  // namespace

std::string latest_offer_id(const Room& room) {
  return offer_id_prefix(room) + std::to_string(room.battle->offered_seq);
}

Decision decide(const Situation& situation, const MakeOffer& offer) {
  const Room& room = situation.room;
  const auto seat = room.seat_of(situation.user_id);
  if (!seat || room.status != Status::battle) return *objection_to_playing(situation, offer.after_seq);

  const Battle& battle = *room.battle;
  const Side& side = battle.sides[*seat];
  const bool undo = offer.kind == OfferKind::undo;
  if (undo && room.terms.undo && battle.has_bot()) return undo_against_bot(situation, *seat, offer.after_seq);
  if (side.offer_failed_at && situation.now_ms < *side.offer_failed_at + situation.policy.offer_cooldown_ms) {
    return Refusal(Code::rate_limited, "Wait a little before you make another offer.", "offer_cooldown");
  }
  if (undo && !terms_allow_undo(room))
    return Refusal(Code::forbidden, "This table plays without undo.", "no_undo");
  if (undo && side.undos >= kMaxUndos) {
    return Refusal(Code::forbidden, "You have used all your undos in this battle.", "undo_limit");
  }
  if (battle.offer) return offer_is_open();
  if (undo && (battle.plies.empty() || battle.plies.back().seat != *seat)) {
    return Refusal(Code::wrong_state, "An undo is asked for right after one's own move.");
  }
  if (auto refusal = objection_to_playing(situation, offer.after_seq)) return *refusal;
  return Events{Offered{next_offer(room, offer.kind, *seat)}};
}

Decision decide(const Situation& situation, const Answer& answer) {
  const Room& room = situation.room;
  if (!room.battle || !answer.offer_id.starts_with(offer_id_prefix(room))) {
    return Refusal(Code::not_found, "There is no such offer in this room.");
  }
  const auto seat = room.seat_of(situation.user_id);
  if (!seat) return not_seated();
  const auto& offer = room.battle->offer;
  if (!offer || offer->id != answer.offer_id) return Refusal(Code::expired, "That offer is no longer open.");
  if (offer->seat == *seat) return Refusal(Code::forbidden, "You can't answer your own offer.");

  if (!answer.accept) return Events{OfferClosed{offer->id, OfferClosed::How::declined}};
  const OfferClosed accepted{offer->id, OfferClosed::How::accepted};
  if (offer->kind == OfferKind::undo) return Events{accepted, Undone{}};
  return Events{accepted, Ended{{game::Result::draw, game::Reason::agreement}}, ResultShown{}};
}

}  // namespace qiguan::rooms
