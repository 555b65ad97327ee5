#pragma once

#include <string>
#include <string_view>

#include "server/cluster/membership.hpp"
#include "server/lobby/online.hpp"
#include "server/protocol/broadcaster.hpp"

namespace qiguan::protocol {

// The door to users on whichever node, for all that is no event of a room. Each node's Broadcaster does the
// last step. Nothing here is stored, so while the live store is down it reaches only this node's users.
class Courier final : public rooms::Observer {
 public:
  Courier(Loop& loop, cluster::Bus& bus, const cluster::Membership& membership, rooms::Rooms& rooms,
          const lobby::Presence& presence, lobby::Online& online, const Broadcaster& broadcaster);

  // On a room's owner: has the nodes of its players follow it.
  void on_event(const rooms::Room& room, const rooms::Event& event) override;

  // Done when what other nodes have sent so far has reached this node's users.
  Task<> catch_up();
  void send(const std::string& user_id, const std::string& message);
  void send_to_everyone(const std::string& message);
  void send_chat(const rooms::Room& room, const chat::Message& message);
  void send_ratings(const store::BattleHead& battle);
  // Hands the room to its players, in an event of this type.
  void send_seats(const rooms::Room& room, const std::string& type);
  void send_seat(const rooms::Room& room, const std::string& user_id, const std::string& type);

 private:
  template <class Message>
  void tell_nodes_of(const std::string& user_id, const Message& message);
  Task<> tell_nodes_of(std::string user_id, std::string topic, std::string payload);
  Task<> take_seat(std::string room_id, std::string user_id, std::string type);
  Task<> send_ratings_to_room(store::BattleHead battle, std::string message);

  Loop& loop_;
  cluster::Bus& bus_;
  const cluster::Membership& membership_;
  rooms::Rooms& rooms_;
  const lobby::Presence& presence_;
  lobby::Online& online_;
  const Broadcaster& broadcaster_;
};

}  // namespace qiguan::protocol
