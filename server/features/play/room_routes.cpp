#include "server/features/play/module.hpp"
#include "server/features/play/room_action.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::play {
namespace {

struct CreateRoom {
  Terms terms;
  std::optional<int> seat;
};

CreateRoom parse_create(const Fields& fields) {
  return {rpc::read_terms(fields), fields.optional_integer("seat", 0, 1)};
}

Task<> create_room(Seating& seating, const Broadcaster& broadcaster, Caller& caller,
                   const CreateRoom& request, JsonWriter& reply) {
  const rooms::RoomView room = co_await seating.create(caller.user(), request.terms, request.seat);
  broadcaster.hand_over(*room, caller, reply);
}

Task<> join_room(Seating& seating, const Broadcaster& broadcaster, Caller& caller, const std::string& room_id,
                 JsonWriter& reply) {
  const rooms::RoomView room = co_await seating.join(caller.user(), room_id);
  broadcaster.hand_over(*room, caller, reply);
}

Task<> show_room(WatchIds& watch_ids, Seating& seating, const Broadcaster& broadcaster, Caller& caller,
                 const std::string& id, JsonWriter& reply) {
  const std::string room_id = co_await watch_ids.resolve(caller, id);
  const rooms::RoomView room = co_await seating.visit(caller.user().id, room_id);
  broadcaster.hand_over(*room, caller, reply);
}

RoomAction<rooms::SetReady> parse_ready(const Fields& fields) {
  return {fields.text("room_id"), {fields.flag("ready")}};
}

RoomAction<rooms::Leave> parse_leave(const Fields& fields) {
  return {fields.text("room_id")};
}

RoomAction<rooms::Kick> parse_kick(const Fields& fields) {
  return {fields.text("room_id"), {fields.text("user_id")}};
}

Task<> kick_player(rooms::Rooms& rooms, AddressSanctions& sanctions, Caller& caller,
                   RoomAction<rooms::Kick>& request, JsonWriter& reply) {
  return sanctions.extend_to_new_guests(request.room_id, request.action.user_id,
                                        submit_action(rooms, caller, request, reply));
}

}  // namespace

void Module::install_room_routes(Registry& registry) {
  const auto room_id = rpc::text_field("room_id");
  registry.route({"room.create", Access::user}, parse_create, create_room, seating, broadcaster);
  registry.route({"room.join", Access::user}, room_id, join_room, seating, broadcaster);
  registry.route({"room.get", Access::user, Order::concurrent}, room_id, show_room, watch_ids, seating,
                 broadcaster);
  registry.route({"room.ready", Access::user}, parse_ready, submit_action<rooms::SetReady>, rooms_);
  registry.route({"room.leave", Access::user}, parse_leave, submit_action<rooms::Leave>, rooms_);
  registry.route({"room.kick", Access::user}, parse_kick, kick_player, rooms_, sanctions);
}

}  // namespace qiguan::play
