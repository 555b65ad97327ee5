#include "server/features/play/module.hpp"

namespace qiguan::play {
namespace {

Task<> hand_over_seat(Loop& loop, SeatTracker& seats, const Broadcaster& broadcaster, const Caller& caller,
                      rpc::LoginKind kind, JsonWriter& reply) {
  if (kind == rpc::LoginKind::new_token && caller.user().guest) co_return;  // they can't have one yet
  const rooms::RoomView room = co_await seats.return_to_seat(caller.user().id);
  if (room) {
    broadcaster.hand_over(*room, caller, reply);
    // In a later turn, so that they follow the reply.
    post(loop,
         [&broadcaster, room, user_id = caller.user().id] { broadcaster.resend_captures(*room, user_id); });
  } else {
    reply.field("room", nullptr);
  }
}

Task<> give_up_seat(Seating& seating, std::string user_id) {
  co_await seating.make_free(std::move(user_id));
}

}  // namespace

Module::Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database, cluster::Bus& bus,
               cluster::Locks& locks, rooms::Rooms& rooms, delivery::Services& delivery, Worker& analyst,
               accounts::Module& accounts, bool limits_enabled)
    : loop_(loop),
      rooms_(rooms),
      delivery_(delivery),
      analyst_(analyst),
      room_ids_(loop, database),
      seat_tracker_(rooms, delivery.presence, delivery.watchers),
      blocks(delivery.presence, delivery.online, accounts.directory),
      sanctions(clock, live, rooms, delivery.presence, delivery.online, limits_enabled),
      seating(loop, rooms, locks, room_ids_, delivery.watchers, blocks, sanctions, accounts.throttle,
              limits_enabled),
      watch_ids(live, rooms),
      room_lists(live, rooms, delivery.watchers),
      broadcaster(rooms, delivery.presence, delivery.watchers),
      player_nodes(loop, bus, rooms, delivery.presence, delivery.notifier, broadcaster) {}

void Module::install(Registry& registry) {
  install_room_routes(registry);
  install_battle_routes(registry);
  install_position_routes(registry);
  registry.on_start([this] { return room_ids_.restock(); });
  registry.listen_on_owner(player_nodes);
  registry.listen_on_every_node(seat_tracker_);
  rooms_.on_missed_leave([this](const rooms::Room& room, const std::string& user_id) {
    broadcaster.notify_unseated(room, user_id);
  });
  delivery_.watchers.on_count_changed(
      [this](const rooms::Room& room) { broadcaster.send_watcher_count(room); });
}

void Module::install_last(Registry& registry) {
  registry.listen_on_every_node(broadcaster);
  registry.on_login(
      std::bind_front(hand_over_seat, std::ref(loop_), std::ref(seat_tracker_), std::cref(broadcaster)));
  registry.before_account_erased(std::bind_front(give_up_seat, std::ref(seating)));
}

}  // namespace qiguan::play
