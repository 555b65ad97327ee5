#pragma once

#include <optional>
#include <string>

#include "server/computer/search_pool.hpp"
#include "server/lobby/lobby.hpp"

namespace qiguan::computer {

// With an id of its own, for one seating.
User new_bot(int level);

// The ways in which a bot gets a seat opposite a person. Tasks throw Refusal or Unavailable.
class Seating {
 public:
  Seating(rooms::Rooms& rooms, lobby::Lobby& lobby, const SearchPool& pool)
      : rooms_(rooms), lobby_(lobby), pool_(pool) {}

  Task<rooms::RoomView> add_bot(std::string host_id, std::string room_id, int level);
  // A new room with both ready. Without a seat for the user, by lot.
  Task<rooms::RoomView> play(User user, Terms terms, std::optional<int> seat, int level);

 private:
  rooms::Rooms& rooms_;
  lobby::Lobby& lobby_;
  const SearchPool& pool_;
};

}  // namespace qiguan::computer
