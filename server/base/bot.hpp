#pragma once

#include <string>
#include <string_view>

#include "server/base/user.hpp"

// A bot is a user whose id, such as bot-3-k2m9x0c4hq7d, says all there is to know of it. So it needs no
// account, and whoever reads a room can play it. Each seating takes a new id, as a user has only one seat.

namespace qiguan {

inline constexpr std::string_view kBotIdPrefix = "bot-";

inline bool is_bot(std::string_view user_id) {
  return user_id.starts_with(kBotIdPrefix);
}

inline bool is_bot(const User& user) {
  return is_bot(user.id);
}

// These two need a bot's id.
inline int level_of_bot(std::string_view bot_id) {
  return bot_id.at(kBotIdPrefix.size()) - '0';
}

inline User bot_with_id(const std::string& bot_id) {
  const std::string level = std::to_string(level_of_bot(bot_id));
  return {bot_id, "电脑 " + level + " 级", "builtin:" + level, false};
}

inline User make_bot(int level, const std::string& unique_word) {
  return bot_with_id(std::string(kBotIdPrefix) + std::to_string(level) + '-' + unique_word);
}

}  // namespace qiguan
