#include "server/features/chat/chat.hpp"

#include <algorithm>

namespace qiguan::chat {
namespace {

std::string journal_of(const std::string& room_id) {
  return "chat:" + room_id;
}

void require_voice(const rooms::Room& room, const Member& speaker, GuestRights site, Ms now_ms) {
  const User& user = speaker.account.user;
  const bool watcher = !room.seat_of(user.id);
  if (user.guest && (!site.chat || (watcher && !room.guests.chat))) {
    throw Refusal(Code::forbidden, "Guests may not chat here.", "account_needed");
  }
  require_not_muted(speaker.account, now_ms);
  if (speaker.is_admin) return;
  if (room.has_muted(user.id) || speaker.inherits_mute)
    throw Refusal(Code::muted, "You are muted in this room.", "room");
  if (watcher && room.watchers_muted)
    throw Refusal(Code::muted, "This room's watchers are muted.", "everyone");
}

}  // namespace

void require_member(const rooms::Room& room, const Member& member) {
  if (member.is_watching || room.seat_of(member.account.user.id)) return;
  throw Refusal(Code::forbidden, "A room's chat is for its players and watchers.");
}

bool listens_to(const Account& listener, const Message& message) {
  return !listener.blocked.contains(message.user.id) && may_meet(listener.affiliation, message.affiliation);
}

bool may_hear(const rooms::Room& room, const Account& listener, const Message& message) {
  const bool plays_rated = is_rated_battle(room) && room.seat_of(listener.user.id);
  return listens_to(listener, message) && (!plays_rated || message.channel != Channel::watchers);
}

bool may_read_later(const rooms::Room& room, const Account& reader, const Message& message) {
  if (!may_hear(room, reader, message)) return false;
  const std::string& id = reader.user.id;
  if (id == message.user.id || std::ranges::count(message.seated, id) > 0) return true;
  if (message.channel == Channel::watchers && !room.seat_of(id)) return true;
  const auto still_sits = [&](const std::string& player_id) { return room.seat_of(player_id).has_value(); };
  return std::ranges::all_of(message.seated, still_sits) &&
         (message.channel == Channel::watchers || still_sits(message.user.id));
}

Message Chat::compose(const rooms::Room& room, const Member& speaker, GuestRights site,
                      Message message) const {
  require_member(room, speaker);
  require_voice(room, speaker, site, clock_.wall_ms());
  message.user = speaker.account.user;
  message.affiliation = speaker.account.affiliation;
  message.channel = room.seat_of(message.user.id) ? Channel::players : Channel::watchers;
  message.at = clock_.wall_ms();
  if (message.phrase.empty()) message.text = words_.mask(message.text);
  for (const auto& seat : room.seats) {
    if (seat) message.seated.push_back(seat->user.id);
  }
  return message;
}

void Chat::keep(const std::string& room_id, const Message& message) {
  spawn(loop_,
        store::if_possible(live_.journal_add(journal_of(room_id), encode(message), kLinesKept, 2 * kHourMs)));
}

Task<std::vector<Message>> Chat::recent(std::string room_id) {
  const std::vector<std::string> lines = co_await live_.journal(journal_of(room_id));
  std::vector<Message> messages;
  messages.reserve(lines.size());
  for (const std::string& line : lines) messages.push_back(decode_message(line));
  co_return messages;
}

}  // namespace qiguan::chat
