#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "server/base/page.hpp"
#include "server/base/turnstile.hpp"
#include "server/cluster/locks.hpp"
#include "server/lobby/gallery.hpp"
#include "server/lobby/online.hpp"
#include "server/lobby/room_ids.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::lobby {

// The ways to a seat, and to a battle to watch. Tasks throw Refusal or Unavailable.
class Lobby {
 public:
  Lobby(Loop& loop, Clock& clock, rooms::Rooms& rooms, store::LiveStore& live,
        const cluster::Membership& membership, RoomIds& ids, const Presence& presence, Online& online,
        Gallery& gallery)
      : loop_(loop),
        rooms_(rooms),
        live_(live),
        locks_(loop, clock, live, membership),
        ids_(ids),
        presence_(presence),
        online_(online),
        gallery_(gallery) {}

  // Without a seat, by lot.
  Task<rooms::RoomView> create(User user, Terms terms, std::optional<int> seat);
  Task<rooms::RoomView> join(User user, std::string room_id);
  // A waiting table if there is one, else a new one.
  Task<rooms::RoomView> quick_join(User user, std::string game, bool rated);
  Task<rooms::RoomView> switch_table(User user, std::string room_id);

  // A room, unless the user was kicked out of it.
  Task<rooms::RoomView> visit(std::string user_id, std::string room_id, bool to_watch = false);
  Task<Page<rooms::RoomView>> battles(PageRequest page);
  // Of all games if `game` is empty.
  Task<Page<rooms::RoomView>> tables(const std::string& game, PageRequest page);

  // Frees a user who lingers after a battle, and says where that was. Any other seat is a conflict.
  Task<std::string> make_free(std::string user_id);
  // `seating` is a Join or a SeatPair, of users who are free.
  Task<rooms::RoomView> open(Terms terms, rooms::Action seating);

 private:
  Task<Page<rooms::RoomView>> listed(std::string list, rooms::Status status, PageRequest page);
  Task<Turnstile::Pass> enter(const std::string& line);
  Task<std::vector<Turnstile::Pass>> enter_door_of(std::string room_id);
  Task<rooms::RoomView> find_table(User user, std::string game, bool rated, std::string not_room_id);
  Task<rooms::RoomView> try_tables(User user, std::string list, std::set<std::string>& tried);
  Task<rooms::RoomView> try_table(User user, std::string room_id);
  Task<bool> either_blocks(std::string user_id, std::string host_id);

  Loop& loop_;
  rooms::Rooms& rooms_;
  store::LiveStore& live_;
  cluster::Locks locks_;
  RoomIds& ids_;
  const Presence& presence_;
  Online& online_;
  Gallery& gallery_;
  std::map<std::string, Turnstile> lines_;
};

// At the standard start, under the default rule.
Terms standard_terms(const std::string& game, bool rated);

}  // namespace qiguan::lobby
