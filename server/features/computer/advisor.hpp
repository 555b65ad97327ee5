#pragma once

#include <array>
#include <cstddef>
#include <list>
#include <string>
#include <vector>

#include "server/features/computer/asker.hpp"
#include "server/features/computer/search_pool.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::computer {

struct Hint {
  std::size_t ply = 0;
  bots::Situation situation;
  Evaluation evaluation;
};

// Hints and analysis. Tasks throw Refusal or Unavailable.
class Advisor {
 public:
  static constexpr std::size_t kMaxOfAUser = 2;
  static constexpr std::array<Ms, 3> kEffortsMs{100, 500, 2000};  // for `effort` 1 to 3
  static constexpr Ms kUsualEffortMs = kEffortsMs[1];
  static constexpr Ms kMostEffortMs = 10 * kSecondMs;
  static constexpr int kMostLines = 5;

  Advisor(rooms::Rooms& rooms, SearchPool& pool) : rooms_(rooms), pool_(pool) {}

  // Refuses one who is seated in a running battle against a person. All engine help has to pass here.
  Task<> require_fair(std::string user_id);

  Task<Hint> hint(Asker asker, std::string room_id);
  // The effort is shared among the lines. These start with different moves, the
  // best first. There is always one, but fewer than asked for if the moves run out.
  Task<std::vector<Evaluation>> analyse(Asker asker, bots::Situation situation, Ms effort_ms, int lines);

 private:
  void require_share(const Asker& asker) const;
  Task<std::vector<Evaluation>> search_lines(Question question, int count);

  rooms::Rooms& rooms_;
  SearchPool& pool_;
  std::list<Asker> askers_;  // one for each analysis under way
};

}  // namespace qiguan::computer
