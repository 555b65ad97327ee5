#include "server/base/refusal.hpp"

#include <array>

namespace qiguan {

std::string_view name_of(Code code) {
  static constexpr std::array<std::string_view, 14> kNames{
      "bad_request", "unauthenticated", "rate_limited", "not_found",   "forbidden",
      "muted",       "expired",         "conflict",     "room_full",   "wrong_state",
      "stale_ply",   "not_your_turn",   "illegal_move", "unavailable",
  };
  return kNames.at(static_cast<std::size_t>(code));
}

}  // namespace qiguan
