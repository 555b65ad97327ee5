#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "server/base/account.hpp"
#include "server/base/clock.hpp"
#include "server/features/chat/message.hpp"
#include "server/rooms/room.hpp"
#include "server/rpc/caller.hpp"
#include "server/store/live_store.hpp"
#include "server/words/word_list.hpp"

namespace qiguan::chat {

struct Member {
  const Account& account;
  bool is_watching = false;
  bool is_admin = false;
  bool inherits_mute = false;  // as a new guest at the address of one who is muted
};

// Who may say what in a room, and what was said lately.
class Chat {
 public:
  static constexpr std::size_t kLinesKept = 50;

  Chat(Loop& loop, const Clock& clock, store::LiveStore& live, const words::WordList& words)
      : loop_(loop), clock_(clock), live_(live), words_(words) {}

  // Completes a message that has its text or phrase. Throws Refusal if the speaker has no voice here.
  Message compose(const rooms::Room& room, const Member& speaker, GuestRights site, Message message) const;
  void keep(const std::string& room_id, const Message& message);
  // Oldest first.
  Task<std::vector<Message>> recent(std::string room_id);

  // Hears of each message on its speaker's node. `place` is a room, or whatever else has a chat.
  std::function<void(const rpc::Caller& speaker, const std::string& place, const std::string& text)> on_said;

 private:
  Loop& loop_;
  const Clock& clock_;
  store::LiveStore& live_;
  const words::WordList& words_;
};

// Throws Refusal unless the user sits in the room or watches it.
void require_member(const rooms::Room& room, const Member& member);

inline bool is_rated_battle(const rooms::Room& room) {
  return room.terms.rated && room.status == rooms::Status::battle;
}

// Not to those whom they have blocked, or may not meet.
bool listens_to(const Account& listener, const Message& message);
// That, and no advice from the watchers while they play a rated battle.
bool may_hear(const rooms::Room& room, const Account& listener, const Message& message);
// That, and once a player has left the table, what was said there before is not for those who come later.
bool may_read_later(const rooms::Room& room, const Account& reader, const Message& message);

}  // namespace qiguan::chat
