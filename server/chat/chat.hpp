#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "server/base/user.hpp"
#include "server/rooms/room.hpp"

namespace qiguan::chat {

inline constexpr std::size_t max_characters = 500;

enum class Channel : std::uint8_t { players, watchers };

struct Message {
  User user;
  std::string text;
  Channel channel = Channel::players;
  bool reaches_players = true;
};

// Throws Refusal for a text that is blank or too long.
void check_text(std::string_view text);

// Throws Refusal unless the user sits in the room or watches it.
Message compose(const rooms::Room& room, const User& user, bool is_watching, std::string text);

}  // namespace qiguan::chat
