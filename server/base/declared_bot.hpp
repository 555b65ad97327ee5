#pragma once

#include <string_view>

#include "server/base/user.hpp"

// An account that a program plays has this in place of a picture. So the mark goes wherever the user does:
// into rooms, lists and the archive, also through nodes of 0.1.0.

namespace qiguan {

inline constexpr std::string_view kDeclaredBotAvatar = "declared-bot";

inline bool is_declared_bot(const User& user) {
  return user.avatar == kDeclaredBotAvatar;
}

}  // namespace qiguan
