#pragma once

#include <map>
#include <optional>
#include <string>

#include "server/base/page.hpp"
#include "server/base/turnstile.hpp"
#include "server/lobby/room_ids.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::lobby {

// The ways to a seat, and to a battle to watch. Tasks throw Refusal or Unavailable.
class Lobby {
 public:
  Lobby(Loop& loop, const Clock& clock, rooms::Rooms& rooms, store::LiveStore& live, RoomIds& ids)
      : loop_(loop), clock_(clock), rooms_(rooms), live_(live), ids_(ids) {}

  // Without a seat, by lot.
  Task<rooms::RoomView> create(User user, Terms terms, std::optional<int> seat);
  Task<rooms::RoomView> join(User user, std::string room_id);
  // A waiting table if there is one, else a new one.
  Task<rooms::RoomView> quick_join(User user, std::string game, bool rated);
  Task<rooms::RoomView> switch_table(User user, std::string room_id);

  // A room, unless the user was kicked out of it.
  Task<rooms::RoomView> visit(std::string user_id, std::string room_id);
  Task<Page<rooms::RoomView>> battles(PageRequest page);

 private:
  // Frees a user who lingers after a battle, and says where that was. Any other seat is a conflict.
  Task<std::string> make_free(std::string user_id);
  Task<rooms::RoomView> open(User user, Terms terms, std::optional<int> seat);
  Task<rooms::RoomView> find_table(User user, std::string game, bool rated, std::string not_room_id);
  Task<rooms::RoomView> try_table(User user, std::string room_id);

  Loop& loop_;
  const Clock& clock_;
  rooms::Rooms& rooms_;
  store::LiveStore& live_;
  RoomIds& ids_;
  // By waiting list. Two who come at once must not each open a table and wait for the other.
  std::map<std::string, Turnstile> one_seeker_;
};

}  // namespace qiguan::lobby
