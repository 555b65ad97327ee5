#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "server/cluster/messages.hpp"
#include "server/delivery/online.hpp"
#include "server/delivery/watchers.hpp"

namespace qiguan::delivery {

// Sends messages to users on whichever node. Nothing here is stored, so while the live store is down it
// reaches only this node's users.
class UserNotifier {
 public:
  UserNotifier(Loop& loop, cluster::Bus& bus, const cluster::Membership& membership, rooms::Rooms& rooms,
               const Presence& presence, Online& online, Watchers& watchers);

  void send(const std::string& user_id, const std::string& message);
  void send_to_everyone(const std::string& message);
  // To a room's players and watchers, but for those users.
  void send_to_room(const std::string& room_id, std::vector<std::string> but_user_ids, std::string message);
  // A bus message, to the other nodes where the user is connected.
  template <class Message>
  void tell_nodes_of(const std::string& user_id, const Message& message) {
    if (membership_.is_alone()) return;
    spawn(loop_,
          store::if_possible(publish_to_nodes_of(user_id, Message::kWireName, packing::pack(message))));
  }
  // Done when what other nodes have sent so far has reached this node's users.
  Task<> catch_up();

 private:
  struct ForRoom;

  Task<> publish_to_nodes_of(std::string user_id, std::string_view topic, std::string payload);
  Task<> find_room_and_send(ForRoom sent);
  void send_to_everyone_here(const std::string& message) const;
  void send_to_room_here(const rooms::Room& room, const ForRoom& sent) const;

  Loop& loop_;
  cluster::Bus& bus_;
  const cluster::Membership& membership_;
  rooms::Rooms& rooms_;
  const Presence& presence_;
  Online& online_;
  Watchers& watchers_;
};

}  // namespace qiguan::delivery
