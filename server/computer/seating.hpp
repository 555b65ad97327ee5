#pragma once

#include <array>
#include <optional>
#include <string>

#include "server/computer/search_pool.hpp"
#include "server/lobby/lobby.hpp"

namespace qiguan::computer {

// The ways in which a bot gets a seat. Tasks throw Refusal or Unavailable.
class Seating {
 public:
  Seating(Loop& loop, rooms::Rooms& rooms, lobby::Lobby& lobby, store::LiveStore& live,
          const SearchPool& pool, std::size_t max_duels)
      : rooms_(rooms), lobby_(lobby), live_(live), pool_(pool), max_duels_(max_duels), one_duel_(loop) {}

  Task<rooms::RoomView> add_bot(std::string host_id, std::string room_id, int level);
  // A new room with both ready. Without a seat for the user, by lot.
  Task<rooms::RoomView> play(User user, Terms terms, std::optional<int> seat, int level);
  // The computer plays itself, in public and on a clock of its own. A like duel that runs serves as well.
  Task<rooms::RoomView> duel(Terms terms, std::array<int, 2> levels);

 private:
  rooms::Rooms& rooms_;
  lobby::Lobby& lobby_;
  store::LiveStore& live_;
  const SearchPool& pool_;
  std::size_t max_duels_;
  Turnstile one_duel_;
};

}  // namespace qiguan::computer
