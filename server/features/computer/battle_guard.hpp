#pragma once

#include <string>

#include "common/bots/bots.hpp"
#include "server/base/worker.hpp"
#include "server/delivery/presence.hpp"
#include "server/rooms/rooms.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::computer {

// Keeps the engine off running rated and tournament battles, for anyone at a player's address. The live store
// has the latest such rooms of each address, so it holds on all nodes, and after the player disconnects.
class BattleGuard final : public rooms::Listener {
 public:
  BattleGuard(Loop& loop, store::LiveStore& live, rooms::Rooms& rooms, const delivery::Presence& presence,
              Worker& analyst)
      : loop_(loop), live_(live), rooms_(rooms), presence_(presence), analyst_(analyst) {}

  // Throws Refusal or Unavailable.
  Task<> require_unrelated(std::string address, bots::Situation situation);

  // For one who may be in a battle already.
  void on_login(const User& user, const std::string& address);
  // On every node.
  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void on_resync(const rooms::Room& room) override;

 private:
  Task<> note_if_playing(std::string user_id, std::string address);
  Task<> note(std::string room_id, std::string address);

  Loop& loop_;
  store::LiveStore& live_;
  rooms::Rooms& rooms_;
  const delivery::Presence& presence_;
  Worker& analyst_;
};

}  // namespace qiguan::computer
