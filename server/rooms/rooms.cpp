#include "server/rooms/rooms.hpp"

namespace qiguan::rooms {

Refusal no_such_room() {
  return {Code::not_found, "There is no such room."};
}

Task<RoomView> Rooms::look(std::string room_id) {
  RoomView room = co_await find(std::move(room_id));
  if (!room) throw no_such_room();
  co_return room;
}

}  // namespace qiguan::rooms
