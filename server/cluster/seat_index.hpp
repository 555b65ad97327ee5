#pragma once

#include <string>
#include <unordered_map>

#include "server/rooms/events.hpp"

namespace qiguan::cluster {

// Who sits where, in some of the rooms.
class SeatIndex {
 public:
  void add(const rooms::Room& room);
  void remove(const rooms::Room& room);
  void note(const rooms::Room& room, const rooms::Event& event);

  // Null for one who sits in none of them.
  const std::string* room_of(const std::string& user_id) const;

 private:
  void release(const std::string& user_id, const std::string& room_id);

  std::unordered_map<std::string, std::string> room_ids_;
};

}  // namespace qiguan::cluster
