#pragma once

#include <functional>

#include "server/app/settings.hpp"
#include "server/protocol/website.hpp"

namespace qiguan::app {

// The features of one server, wired to each other and to the stores.
class Node final : private rooms::Observer {
 public:
  // `number` is one that no earlier run had.
  Node(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
       store::Database::Opener open_database, const Settings& settings, std::int64_t number,
       std::function<void()> on_superseded);

  // Takes up the rooms of the run before. Throws if a store fails meanwhile.
  Task<> start();
  // Stops the clocks and brings the database up to date.
  Task<> stop();

  net::Site& site() { return website_; }

 private:
  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  Task<> follow_account(std::string user_id);
  Task<> announce_watchers(std::string room_id);
  Task<> announce_ratings(store::BattleHead battle);

  Clock& clock_;
  store::LiveStore& live_;
  store::Database& database_;
  std::int64_t number_;
  words::WordList words_;
  lobby::Presence presence_;
  lobby::Gallery gallery_;
  rooms::Rooms rooms_;
  protocol::Broadcaster broadcaster_;
  archive::Archiver archiver_;
  archive::Replays replays_;
  library::Library library_;
  accounts::Throttle throttle_;
  accounts::Directory directory_;
  accounts::Logins logins_;
  accounts::MailCodes codes_;
  accounts::Passwords passwords_;
  accounts::QqLogin qq_;
  accounts::Profiles profiles_;
  lobby::RoomIds room_ids_;
  lobby::Lobby lobby_;
  lobby::Matches matches_;
  lobby::Invites invites_;
  chat::Chat chat_;
  moderation::Moderation moderation_;
  moderation::Reports reports_;
  computer::Computer computer_;
  Worker analyst_;
  protocol::Hall hall_;
  protocol::Website website_;
};

}  // namespace qiguan::app
