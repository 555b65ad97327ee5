#pragma once

#include <optional>
#include <string>

#include "server/features/computer/asker.hpp"
#include "server/features/computer/search_pool.hpp"
#include "server/features/play/seating.hpp"

namespace qiguan::computer {

// With an id of its own, for one seating.
User new_bot(int level);

// The ways in which a bot gets a seat opposite a person. Tasks throw Refusal or Unavailable.
class BotSeating {
 public:
  BotSeating(rooms::Rooms& rooms, play::Seating& seating, const SearchPool& pool)
      : rooms_(rooms), seating_(seating), pool_(pool) {}

  Task<rooms::RoomView> add_bot(Asker host, std::string room_id, int level);
  // A new room with both ready. Without a seat for the user, by lot.
  Task<rooms::RoomView> play(User user, std::string address, Terms terms, std::optional<int> seat, int level);

 private:
  rooms::Rooms& rooms_;
  play::Seating& seating_;
  const SearchPool& pool_;
};

}  // namespace qiguan::computer
