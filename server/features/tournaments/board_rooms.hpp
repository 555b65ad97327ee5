#pragma once

#include <array>
#include <string>
#include <unordered_map>

#include "server/features/play/module.hpp"
#include "server/features/tournaments/repository.hpp"

namespace qiguan::tournaments {

// Makes the rooms agree with the database: a board that awaits its result has a room, and one that has its
// result has no running battle. Any node may do so at any time, since the board's row fixes the ids of its
// room and battle, and the live store lets only one node open a room of that id.
class BoardRooms {
 public:
  BoardRooms(Loop& loop, const Clock& clock, store::LiveStore& live, store::Database& database,
             rooms::Rooms& rooms, delivery::Services& delivery, play::Module& play, Repository& repository)
      : loop_(loop),
        clock_(clock),
        live_(live),
        database_(database),
        rooms_(rooms),
        delivery_(delivery),
        play_(play),
        repository_(repository) {}

  // Gives each board of a round that is about to start its ids.
  void reserve(Round& round, const Summary& tournament);
  // Says whether all is in order, so that there is no need to look again. Throws Unavailable.
  Task<bool> reconcile(StatePtr state);
  // Of one board that has just got its result. Throws Refusal or Unavailable.
  Task<> end_battle(Board board);

 private:
  Task<> open_room(StatePtr state, BoardNumber number);
  Task<bool> has_been_played(std::string battle_id);
  Task<bool> is_busy(std::string user_id);
  Task<> unseat(std::string user_id, std::string for_room_id);
  Task<> forfeit_if_late(StatePtr state, BoardNumber number, std::array<bool, 2> absent);

  Loop& loop_;
  const Clock& clock_;
  store::LiveStore& live_;
  store::Database& database_;
  rooms::Rooms& rooms_;
  delivery::Services& delivery_;
  play::Module& play_;
  Repository& repository_;
  // By battle: since when this node has found a player busy. The clocks of two nodes can't be compared.
  std::unordered_map<std::string, Ms> waiting_since_;
};

}  // namespace qiguan::tournaments
