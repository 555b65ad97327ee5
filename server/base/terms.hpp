#pragma once

#include <string>

#include "server/base/time.hpp"

namespace qiguan {

// A field that is 0 is off.
struct TimeControl {
  Ms total_ms = 0;
  Ms increment_ms = 0;
  Ms move_ms = 0;
  Ms byoyomi_ms = 0;

  bool operator==(const TimeControl&) const = default;
};

inline constexpr TimeControl kDefaultTimeControl{.total_ms = 15 * kMinuteMs, .move_ms = 90 * kSecondMs};

// What a room's battles are played under; fixed when the room is created.
struct Terms {
  std::string game;
  std::string rule;
  std::string start_fen;
  TimeControl clock = kDefaultTimeControl;
  bool rated = false;
  bool is_private = false;
  bool keep_sides = false;  // in a rematch
  bool undo = true;
  std::string opening;  // the name of a game::Opening, if there is one

  bool operator==(const Terms&) const = default;
};

// What guests may do, in a room or on the whole site. A new guest identity is free, so a mute or a kick alone
// can't keep one out.
struct GuestRights {
  bool chat = true;
  bool watch = true;

  bool operator==(const GuestRights&) const = default;
};

}  // namespace qiguan
