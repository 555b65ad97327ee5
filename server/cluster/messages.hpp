#pragma once

#include "server/base/packing.hpp"
#include "server/cluster/bus.hpp"
#include "server/rooms/room.hpp"

// A message is a plain struct, and its kWireName is its topic.

namespace qiguan::cluster {

// `handler` gets the message and its sender.
template <class Message, class Handler>
void listen(Bus& bus, Handler handler) {
  bus.on(Message::kWireName, [handler](const std::string& from, std::string_view payload) {
    handler(packing::unpack<Message>(payload), from);
  });
}

template <class Message>
void tell(Bus& bus, const std::string& channel, const Message& message) {
  bus.publish(channel, Message::kWireName, packing::pack(message));
}

// To the other nodes that hold the room. Its owner does not listen on its channel, or it would hear every
// move twice.
template <class Message>
void tell_room(Bus& bus, const rooms::Room& room, const Message& message) {
  tell(bus, store::room_channel(room.id), message);
  if (room.owner != bus.node()) tell(bus, store::node_channel(room.owner), message);
}

}  // namespace qiguan::cluster
