#pragma once

#include <string>

#include "server/delivery/user_notifier.hpp"
#include "server/features/play/broadcaster.hpp"

namespace qiguan::play {

// Has the nodes on which a room's players are connected follow that room. It listens on the owner.
class PlayerNodes final : public rooms::Listener {
 public:
  PlayerNodes(Loop& loop, cluster::Bus& bus, rooms::Rooms& rooms, const delivery::Presence& presence,
              delivery::UserNotifier& notifier, const Broadcaster& broadcaster);

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  // Hands the room to a player who did not ask for it just now, in an event of this type.
  void send_room(const rooms::Room& room, const std::string& user_id, const std::string& type);

 private:
  Task<> follow(std::string room_id, std::string user_id, std::string type);

  Loop& loop_;
  rooms::Rooms& rooms_;
  const delivery::Presence& presence_;
  delivery::UserNotifier& notifier_;
  const Broadcaster& broadcaster_;
};

}  // namespace qiguan::play
