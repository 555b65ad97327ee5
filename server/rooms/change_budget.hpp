#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "server/base/allowance.hpp"
#include "server/rooms/events.hpp"

namespace qiguan::rooms {

// Any change but one of play sends every member the whole room, and on a slow link the opponent's next move
// waits behind it. So each player may cause only so many bytes of those, from however many tabs and nodes.
class ChangeBudget {
 public:
  static constexpr std::int64_t kBurstBytes = 26'000;
  static constexpr std::int64_t kBytesPerSecond = 3'000;

  // Charges the player who causes the event, or says that they have too little left. Sitting down also pays
  // for leaving, and dropping for coming back, so those two are never refused.
  bool take(const Room& room, const std::string& actor_id, const Event& event, Ms now_ms);

 private:
  struct Share {
    std::string user_id;
    Allowance allowance;
  };

  Share& share_of(const Room& room, const std::string& user_id);

  std::array<Share, 2> shares_;
};

}  // namespace qiguan::rooms
