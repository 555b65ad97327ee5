#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/affiliation.hpp"
#include "server/base/time.hpp"
#include "server/base/user.hpp"

namespace qiguan::chat {

enum class Channel : std::uint8_t { players = 0, watchers = 1 };

constexpr std::string_view name_of(Channel channel) {
  return channel == Channel::players ? "players" : "watchers";
}

struct Message {
  std::string text;
  std::string phrase;  // the id of a quick phrase, whose Chinese is the text
  User user;
  Channel channel = Channel::players;
  Ms at = 0;
  std::vector<std::string> seated;  // the ids of the players when it was said; 0.1.0 did not keep them
  Affiliation affiliation;          // the speaker's
};

struct Phrase {
  std::string_view id;
  std::string_view zh;
  std::string_view en;
};

std::span<const Phrase> quick_phrases();

// Throws Refusal for an unknown phrase.
Message phrase_message(std::string_view id);

// About what a listener receives of it, once it has its user.
std::size_t size_on_wire(Message message);

// As they are stored.
std::string encode(const Message& message);
std::string encode(const std::vector<Message>& messages);
Message decode_message(std::string_view text);
std::vector<Message> decode_messages(std::string_view text);

}  // namespace qiguan::chat
