#pragma once

#include "server/features/chat/room_chat.hpp"
#include "server/features/play/module.hpp"

namespace qiguan::chat {

// What players and watchers say in a room.
class Module {
 public:
  Module(Loop& loop, const Clock& clock, store::LiveStore& live, cluster::Bus& bus, rooms::Rooms& rooms,
         delivery::Services& delivery, rpc::ChatRateLimiter& rate, const words::WordList& words,
         accounts::Module& accounts, play::Module& play)
      : chat(loop, clock, live, words),
        room_chat_(bus, rooms, delivery, rate, accounts.directory, accounts.rules, play.sanctions, chat),
        watch_ids_(play.watch_ids) {}

  void install(Registry& registry);

  Chat chat;

 private:
  RoomChat room_chat_;
  play::WatchIds& watch_ids_;
};

}  // namespace qiguan::chat
