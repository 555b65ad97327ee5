#pragma once

#include <functional>

#include "server/app/settings.hpp"
#include "server/protocol/website.hpp"

namespace qiguan::app {

// The features of one server, wired to each other and to the stores.
class Node {
 public:
  // `number` is one that no earlier run had.
  Node(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database, const Settings& settings,
       std::int64_t number, std::function<void()> on_superseded);

  // Takes up the rooms of the run before. Throws if a store fails meanwhile.
  Task<> start();
  // Stops the clocks and brings the database up to date.
  Task<> stop();

  net::Site& site() { return website_; }

 private:
  Task<> announce_watchers(std::string room_id);

  Clock& clock_;
  store::LiveStore& live_;
  store::Database& database_;
  std::int64_t number_;
  lobby::Presence presence_;
  lobby::Gallery gallery_;
  rooms::Rooms rooms_;
  protocol::Broadcaster broadcaster_;
  archive::Archiver archiver_;
  archive::Replays replays_;
  accounts::Accounts accounts_;
  lobby::RoomIds room_ids_;
  lobby::Lobby lobby_;
  Worker analyst_;
  protocol::Hall hall_;
  protocol::Website website_;
};

}  // namespace qiguan::app
