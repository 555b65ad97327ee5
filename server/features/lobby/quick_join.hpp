#pragma once

#include <map>
#include <set>
#include <string>

#include "server/features/play/seating.hpp"

namespace qiguan::lobby {

// Seats a user at the table that has waited longest, or else at a new one. Terms are at the standard start.
// Tasks throw Refusal or Unavailable.
class QuickJoin {
 public:
  QuickJoin(Loop& loop, rooms::Rooms& rooms, store::LiveStore& live, cluster::Locks& locks,
            play::Seating& seating, play::Blocks& blocks)
      : loop_(loop), rooms_(rooms), live_(live), locks_(locks), seating_(seating), blocks_(blocks) {}

  // With `any_clock`, the terms' clock is only that of a new table.
  Task<rooms::RoomView> join(User user, Terms terms, bool any_clock);
  // Gives up the seat in that room for another of its kind.
  Task<rooms::RoomView> switch_table(User user, std::string room_id);

  // For the queue: whether someone who came by quick join waits under these terms,
  Task<bool> is_anyone_waiting(Terms terms);
  // and a seat opposite them, or null.
  Task<rooms::RoomView> seat_from_queue(User user, Terms terms);

 private:
  struct Search {
    rooms::Join join;
    std::string list;
    bool any_clock = false;
    std::set<std::string> tried;  // room ids
  };

  Task<rooms::RoomView> find_table(User user, Terms terms, bool any_clock, std::string not_room_id);
  Task<rooms::RoomView> try_tables(Search& search);
  Task<rooms::RoomView> try_table(const Search& search, std::string room_id);

  Loop& loop_;
  rooms::Rooms& rooms_;
  store::LiveStore& live_;
  cluster::Locks& locks_;
  play::Seating& seating_;
  play::Blocks& blocks_;
  std::map<std::string, AsyncMutex> mutexes_;  // by waiting_list()
};

}  // namespace qiguan::lobby
