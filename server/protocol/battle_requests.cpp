#include <algorithm>

#include "common/catalog.hpp"
#include "server/protocol/requests.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::protocol::requests {
namespace {

std::optional<std::int64_t> read_after_seq(const Fields& fields) {
  return fields.optional_integer("after_seq", 0, store::kLastSeq);
}

Task<> make_offer(Call& call, std::string room_id, rooms::MakeOffer offer) {
  rooms::Command command{call.user().id, offer};
  const rooms::RoomView room = co_await call.hall.rooms.submit(std::move(room_id), std::move(command));
  call.reply.field("offer_id", latest_offer_id(*room));
}

}  // namespace

Task<> battle_move(Call& call, const Fields& fields) {
  constexpr std::int64_t kMaxPly = 1'000'000;
  rooms::Move move{static_cast<std::size_t>(fields.integer("ply", 0, kMaxPly)), fields.text("move"),
                   read_after_seq(fields), call.session.connection()->round_trip_ms()};
  // Which game it is only the room knows, but a move of no game at all is refused before anything else.
  if (std::ranges::none_of(game::kinds(), [&](const game::Kind& kind) { return kind.is_move(move.move); })) {
    throw fields.must_be("move", "a move such as h2e2, or a point such as h8");
  }
  return act(call, fields.text("room_id"), std::move(move));
}

Task<> battle_resign(Call& call, const Fields& fields) {
  return act(call, fields.text("room_id"), rooms::Resign{read_after_seq(fields)});
}

Task<> battle_offer(Call& call, const Fields& fields) {
  const std::string kind = fields.text("kind");
  if (kind != "undo" && kind != "draw") throw fields.must_be("kind", "undo or draw");
  return make_offer(
      call, fields.text("room_id"),
      {kind == "undo" ? rooms::OfferKind::undo : rooms::OfferKind::draw, read_after_seq(fields)});
}

Task<> battle_answer(Call& call, const Fields& fields) {
  return act(call, fields.text("room_id"), rooms::Answer{fields.text("offer_id"), fields.flag("accept")});
}

}  // namespace qiguan::protocol::requests
