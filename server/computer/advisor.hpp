#pragma once

#include <cstddef>
#include <set>
#include <string>

#include "server/computer/search_pool.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::computer {

struct Hint {
  std::size_t ply = 0;
  Evaluation evaluation;
};

// Hints and analysis. Tasks throw Refusal or Unavailable.
class Advisor {
 public:
  static constexpr std::size_t kMaxOfAUser = 2;
  static constexpr int kMostEffort = 3;
  static constexpr int kUsualEffort = 2;

  Advisor(rooms::Rooms& rooms, SearchPool& pool) : rooms_(rooms), pool_(pool) {}

  // Refuses one who is seated in a running battle against a person. All engine help has to pass here.
  Task<> require_fair(std::string user_id);

  Task<Hint> hint(std::string user_id, std::string room_id);
  // `effort` is from 1 to kMostEffort.
  Task<Evaluation> analyse(std::string user_id, bots::Situation situation, int effort);

 private:
  rooms::Rooms& rooms_;
  SearchPool& pool_;
  std::multiset<std::string> askers_;  // a user id for each search
};

}  // namespace qiguan::computer
