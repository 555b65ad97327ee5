#pragma once

#include <string>

#include "server/base/time.hpp"

namespace qiguan::rooms {

// An arbiter's pause ends by itself after this, so that nobody is held at a board for good.
inline constexpr Ms kMaxPauseMs = 2 * kHourMs;

// The board of a tournament that a room is played for. Such a room has one battle.
struct Fixture {
  std::string tournament_id;
  int round = 0;
  int board = 0;
  std::string battle_id;  // chosen beforehand, so that the tournament knows its battle when that is settled
  Ms no_show_ms = 0;      // for each player's first move
  Ms delay_ms = 0;        // of what the audience sees

  // The room is then in no list, and only arbiters may watch.
  bool is_delayed() const { return delay_ms > 0; }
  bool operator==(const Fixture&) const = default;
};

}  // namespace qiguan::rooms
