#include <algorithm>

#include "common/catalog.hpp"
#include "server/features/play/module.hpp"
#include "server/features/play/room_action.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::play {
namespace {

std::optional<std::int64_t> read_after_seq(const Fields& fields) {
  return fields.optional_integer("after_seq", 0, store::kLastSeq);
}

bool is_move_of_any_game(std::string_view text) {
  return std::ranges::any_of(game::kinds(), [&](const game::Kind& kind) {
    return kind.is_move(text) ||
           std::ranges::any_of(kind.openings, [&](const game::Opening& each) { return each.is_move(text); });
  });
}

RoomAction<rooms::Move> parse_move(const Fields& fields) {
  constexpr std::int64_t kMaxPly = 1'000'000;
  rooms::Move move{static_cast<std::size_t>(fields.integer("ply", 0, kMaxPly)), fields.text("move"),
                   read_after_seq(fields)};
  // Which game it is only the room knows, but a move of no game at all is refused before anything else.
  if (!is_move_of_any_game(move.move))
    throw fields.must_be("move", "a move such as h2e2, or a point such as h8");
  return {fields.text("room_id"), std::move(move)};
}

Task<> make_move(rooms::Rooms& rooms, Caller& caller, RoomAction<rooms::Move>& request, JsonWriter& reply) {
  if (const net::Connection* connection = caller.connection())
    request.action.lag_ms = connection->round_trip_ms();
  return submit_action(rooms, caller, request, reply);
}

RoomAction<rooms::Resign> parse_resign(const Fields& fields) {
  return {fields.text("room_id"), {read_after_seq(fields)}};
}

RoomAction<rooms::MakeOffer> parse_offer(const Fields& fields) {
  const std::string kind = fields.text("kind");
  if (kind != "undo" && kind != "draw") throw fields.must_be("kind", "undo or draw");
  return {fields.text("room_id"),
          {kind == "undo" ? rooms::OfferKind::undo : rooms::OfferKind::draw, read_after_seq(fields)}};
}

Task<> make_offer(rooms::Rooms& rooms, Caller& caller, const RoomAction<rooms::MakeOffer>& request,
                  JsonWriter& reply) {
  rooms::Command command{caller.user().id, request.action};
  const rooms::RoomView room = co_await rooms.submit(request.room_id, std::move(command));
  reply.field("offer_id", latest_offer_id(*room));
}

RoomAction<rooms::Answer> parse_answer(const Fields& fields) {
  return {fields.text("room_id"), {fields.text("offer_id"), fields.flag("accept")}};
}

}  // namespace

void Module::install_battle_routes(Registry& registry) {
  registry.route({"battle.move", Access::user}, parse_move, make_move, rooms_);
  registry.route({"battle.resign", Access::user}, parse_resign, submit_action<rooms::Resign>, rooms_);
  registry.route({"battle.offer", Access::user}, parse_offer, make_offer, rooms_);
  registry.route({"battle.answer", Access::user}, parse_answer, submit_action<rooms::Answer>, rooms_);
}

}  // namespace qiguan::play
