#pragma once

#include "server/app/settings.hpp"
#include "server/base/metrics.hpp"
#include "server/cluster/exile.hpp"
#include "server/cluster/steward.hpp"
#include "server/lobby/matches.hpp"
#include "server/lobby/upkeep.hpp"
#include "server/protocol/website.hpp"

namespace qiguan::app {

// The features of one server, wired to each other and to the stores.
class Node final : private cluster::Membership::Listener {
 public:
  Node(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
       store::Database::Opener open_database, const Settings& settings);

  // Joins the other nodes, if any, and takes up the rooms that have no owner. Throws if a store fails
  // meanwhile.
  Task<> start();
  // Stops the clocks, and leaves the rooms to other nodes or the next start.
  Task<> leave();
  // After that, brings the database up to date if it can.
  Task<> finish();

  const std::string& name() const { return bus_.node(); }
  net::Site& site() { return website_; }
  cluster::SharedRooms& rooms() { return rooms_; }

 private:
  void on_census(const store::Census& census) override;
  void count_rooms();

  cluster::Bus bus_;
  cluster::Membership membership_;
  cluster::Roster roster_;  // before the rooms, which read it as soon as the live store is back
  words::WordList words_;
  lobby::Presence presence_;
  lobby::Online online_;
  cluster::SharedRooms rooms_;
  lobby::Gallery gallery_;
  protocol::Broadcaster broadcaster_;
  protocol::Courier courier_;
  archive::Archiver archiver_;
  cluster::Steward steward_;
  cluster::Exile exile_;
  archive::Replays replays_;
  archive::MissedBattles missed_battles_;
  library::Library library_;
  accounts::Throttle throttle_;
  accounts::Directory directory_;
  accounts::Logins logins_;
  accounts::MailCodes codes_;
  accounts::Passwords passwords_;
  accounts::QqLogin qq_;
  accounts::Profiles profiles_;
  lobby::RoomIds room_ids_;
  cluster::Locks locks_;
  lobby::Blocks blocks_;
  lobby::Lobby lobby_;
  lobby::QuickJoin quick_join_;
  lobby::RoomLists room_lists_;
  lobby::WatchIds watch_ids_;
  lobby::Seekers seekers_;
  lobby::Speech speech_;
  lobby::Matches matches_;
  lobby::Upkeep upkeep_;
  lobby::Invites invites_;
  chat::Chat chat_;
  moderation::Moderation moderation_;
  moderation::Reports reports_;
  computer::Computer computer_;
  Worker analyst_;
  protocol::SharedPages pages_;
  protocol::Hall hall_;
  protocol::Website website_;
  MetricsFeed metrics_feed_;
};

}  // namespace qiguan::app
