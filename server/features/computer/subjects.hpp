#pragma once

#include <string>
#include <variant>

#include "server/features/computer/subject.hpp"
#include "server/features/replays/replays.hpp"

namespace qiguan::computer {

// Reads a game as the viewer would, so that a review is as private as what it is of. Tasks throw Refusal or
// Unavailable.
class Subjects {
 public:
  struct BattleId {
    std::string id;
  };
  struct ShareCode {
    std::string code;
  };
  using Source = std::variant<BattleId, ShareCode, library::GameId>;

  Subjects(store::Database& database, Worker& analyst, replays::Replays& replays)
      : database_(database), analyst_(analyst), replays_(replays) {}

  Task<Subject> find(const Source& source, User viewer);

 private:
  store::Database& database_;
  Worker& analyst_;
  replays::Replays& replays_;
};

}  // namespace qiguan::computer
