#include "server/chat/chat.hpp"

#include "server/base/refusal.hpp"
#include "server/base/unicode.hpp"

namespace qiguan::chat {

void check_text(std::string_view text) {
  if (count_characters(text) > max_characters || !has_visible_character(text)) {
    throw Refusal(Code::bad_request, "A message has 1 to " + std::to_string(max_characters) + " characters.");
  }
}

Message compose(const rooms::Room& room, const User& user, bool is_watching, std::string text) {
  if (room.seat_of(user.id)) return {user, std::move(text), Channel::players};
  if (!is_watching) throw Refusal(Code::forbidden, "Only a room's players and watchers may chat in it.");
  const bool advice_would_count = room.terms.rated && room.status == rooms::Status::battle;
  return {user, std::move(text), Channel::watchers, !advice_would_count};
}

}  // namespace qiguan::chat
