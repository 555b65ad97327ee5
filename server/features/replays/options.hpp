#pragma once

#include "server/base/time.hpp"

namespace qiguan::replays {

struct Options {
  Ms pack_every_ms = 10 * kMinuteMs;  // 0 for never
  // How long these battles are kept; 0 for ever.
  Ms keep_guests_ms = 0;
  Ms keep_bots_ms = 0;
};

}  // namespace qiguan::replays
