#pragma once

#include <map>
#include <set>
#include <string>

#include "server/lobby/lobby.hpp"
#include "server/lobby/online.hpp"

namespace qiguan::lobby {

// Seats a user at the table that has waited longest, or else at a new one. Tasks throw Refusal or
// Unavailable.
class QuickJoin {
 public:
  QuickJoin(Loop& loop, rooms::Rooms& rooms, store::LiveStore& live, cluster::Locks& locks, Lobby& lobby,
            const Presence& presence, Online& online)
      : loop_(loop),
        rooms_(rooms),
        live_(live),
        locks_(locks),
        lobby_(lobby),
        presence_(presence),
        online_(online) {}

  Task<rooms::RoomView> join(User user, std::string game, bool rated);
  // Gives up the seat in that room for another of its kind.
  Task<rooms::RoomView> switch_table(User user, std::string room_id);

 private:
  Task<rooms::RoomView> find_table(User user, std::string game, bool rated, std::string not_room_id);
  Task<rooms::RoomView> try_tables(User user, std::string list, std::set<std::string>& tried);
  Task<rooms::RoomView> try_table(User user, std::string room_id);
  Task<bool> either_blocks(std::string user_id, std::string host_id);

  Loop& loop_;
  rooms::Rooms& rooms_;
  store::LiveStore& live_;
  cluster::Locks& locks_;
  Lobby& lobby_;
  const Presence& presence_;
  Online& online_;
  std::map<std::string, Turnstile> lines_;  // by list of tables
};

}  // namespace qiguan::lobby
