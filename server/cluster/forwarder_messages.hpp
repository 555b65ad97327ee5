#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/refusal.hpp"
#include "server/rooms/commands.hpp"

namespace qiguan::cluster {

struct Forwarded {
  static constexpr std::string_view kWireName = "Forwarded";
  std::int64_t id = 0;
  std::string room_id;
  rooms::Command command;
};

struct Answered {
  static constexpr std::string_view kWireName = "Answered";
  enum class How : std::uint8_t { done = 0, refused = 1, not_taken = 2, unknown = 3 };
  std::int64_t id = 0;
  How how = How::done;
  std::int64_t seq = 0;
  Code code = Code::unavailable;
  std::string message;
  std::string detail;
  std::vector<std::string> points;
};

// Commands may have been lost on their way to the sender.
struct Reconnected {
  static constexpr std::string_view kWireName = "Reconnected";
};

}  // namespace qiguan::cluster
