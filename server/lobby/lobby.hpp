#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/base/turnstile.hpp"
#include "server/cluster/locks.hpp"
#include "server/lobby/gallery.hpp"
#include "server/lobby/room_ids.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::lobby {

// Opens rooms and lets users into them. Tasks throw Refusal or Unavailable.
class Lobby {
 public:
  Lobby(Loop& loop, rooms::Rooms& rooms, cluster::Locks& locks, RoomIds& ids, Gallery& gallery)
      : loop_(loop), rooms_(rooms), locks_(locks), ids_(ids), gallery_(gallery) {}

  // Without a seat, by lot.
  Task<rooms::RoomView> create(User user, Terms terms, std::optional<int> seat);
  Task<rooms::RoomView> join(User user, std::string room_id);
  // A room, unless the user was kicked out of it.
  Task<rooms::RoomView> visit(std::string user_id, std::string room_id, bool to_watch = false);

  // Frees a user who lingers after a battle, and says where that was. Any other seat is a conflict.
  Task<std::string> make_free(std::string user_id);
  // `seating` is a Join or a SeatPair, of users who are free.
  Task<rooms::RoomView> open(Terms terms, rooms::Action seating);
  // One at a time, so that nobody gives up a seat for one that another is just taking.
  Task<std::vector<Turnstile::Pass>> enter_door_of(std::string room_id);

 private:
  Loop& loop_;
  rooms::Rooms& rooms_;
  cluster::Locks& locks_;
  RoomIds& ids_;
  Gallery& gallery_;
  std::map<std::size_t, Turnstile> doors_;
};

// At the standard start, under the default rule.
Terms standard_terms(const std::string& game, bool rated);
int seat_by_lot();
// Throws Refusal for a guest who asks for rated play.
void require_account_if(bool rated, const User& user);

}  // namespace qiguan::lobby
