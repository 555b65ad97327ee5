#pragma once

#include <optional>
#include <string>

#include "server/archive/archiver.hpp"
#include "server/base/worker.hpp"
#include "server/features/tournaments/board_rooms.hpp"

namespace qiguan::tournaments {

// What takes more than a transaction: pairing and starting rounds, and acting on their rooms. The callers
// have checked who may. Tasks throw Refusal or Unavailable.
class Director {
 public:
  Director(Loop& loop, const cluster::Membership& membership, rooms::Rooms& rooms,
           archive::Archiver& archiver, Repository& repository, BoardRooms& board_rooms)
      : membership_(membership),
        rooms_(rooms),
        archiver_(archiver),
        repository_(repository),
        board_rooms_(board_rooms),
        pairer_(loop, "pairing") {}

  // Gives a state that has a draft.
  Task<StatePtr> draft(std::string id, std::string by_id, bool anew);
  // Gives the round's number. Without `by_id`, it starts only while its time has come.
  Task<int> start_round(std::string id, std::string by_id, std::optional<int> number);

  Task<> set_result(std::string id, std::string by_id, BoardNumber number, Result result, bool forfeit);
  Task<> set_paused(StatePtr state, std::string by_id, BoardNumber number, bool paused);
  Task<> add_time(StatePtr state, std::string by_id, BoardNumber number, rooms::AddTime add);
  Task<> cancel(std::string id, std::string by_id);

 private:
  Task<StatePtr> between_rounds(std::string id);
  Task<Round> pair(StatePtr state);
  Task<> command_board(StatePtr state, BoardNumber number, rooms::Action action);
  Task<> reconcile_now(std::string id);

  const cluster::Membership& membership_;
  rooms::Rooms& rooms_;
  archive::Archiver& archiver_;
  Repository& repository_;
  BoardRooms& board_rooms_;
  Worker pairer_;
};

}  // namespace qiguan::tournaments
