#pragma once

#include "server/base/worker.hpp"
#include "server/delivery/services.hpp"
#include "server/features/accounts/module.hpp"
#include "server/features/play/broadcaster.hpp"
#include "server/features/play/player_nodes.hpp"
#include "server/features/play/room_lists.hpp"
#include "server/features/play/seat_tracker.hpp"
#include "server/features/play/seating.hpp"
#include "server/features/play/watch_ids.hpp"

namespace qiguan::play {

// Rooms and battles as their members meet them: the requests that act on a room, and its events as frames.
class Module {
 public:
  Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database, cluster::Bus& bus,
         cluster::Locks& locks, rooms::Rooms& rooms, delivery::Services& delivery, Worker& analyst,
         accounts::Module& accounts, bool limits_enabled);

  void install(Registry& registry);
  // After all other features: a frame must show what they made of its event, and nothing may wait between
  // the handing over of a room and the reply.
  void install_last(Registry& registry);

 private:
  void install_room_routes(Registry& registry);
  void install_battle_routes(Registry& registry);
  void install_position_routes(Registry& registry);

  Loop& loop_;
  rooms::Rooms& rooms_;
  delivery::Services& delivery_;
  Worker& analyst_;
  RoomIds room_ids_;
  SeatTracker seat_tracker_;

 public:
  Blocks blocks;
  AddressSanctions sanctions;
  Seating seating;
  WatchIds watch_ids;
  RoomLists room_lists;
  Broadcaster broadcaster;
  PlayerNodes player_nodes;
};

}  // namespace qiguan::play
