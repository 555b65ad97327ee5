#pragma once

#include <string>

#include "server/features/tournaments/announcer.hpp"
#include "server/features/tournaments/director.hpp"

namespace qiguan::tournaments {

// The leader's job. It looks at a tournament soon after each change, to complete what a node that died left
// half done, and again when a round is due. All that it does is safe on two nodes at once.
class Supervisor {
 public:
  static constexpr Ms kIntervalMs = 500;
  static constexpr Ms kAbandonedMs = 60 * kDayMs;  // without a change or a round to come

  Supervisor(Loop& loop, const Clock& clock, store::Database& database, const cluster::Membership& membership,
             Repository& repository, BoardRooms& board_rooms, Director& director, Announcer& announcer)
      : loop_(loop),
        clock_(clock),
        database_(database),
        membership_(membership),
        repository_(repository),
        board_rooms_(board_rooms),
        director_(director),
        announcer_(announcer) {}

  Task<> look_at_due();

 private:
  Task<> look_at(std::string id);
  Task<> start_due_round(StatePtr state);

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  const cluster::Membership& membership_;
  Repository& repository_;
  BoardRooms& board_rooms_;
  Director& director_;
  Announcer& announcer_;
};

}  // namespace qiguan::tournaments
