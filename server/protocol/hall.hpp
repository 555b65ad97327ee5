#pragma once

#include <string>

#include "server/accounts/passwords.hpp"
#include "server/accounts/profiles.hpp"
#include "server/accounts/qq_login.hpp"
#include "server/archive/missed_battles.hpp"
#include "server/archive/replays.hpp"
#include "server/base/worker.hpp"
#include "server/computer/computer.hpp"
#include "server/library/library.hpp"
#include "server/lobby/invites.hpp"
#include "server/lobby/quick_join.hpp"
#include "server/lobby/room_lists.hpp"
#include "server/lobby/seekers.hpp"
#include "server/lobby/speech.hpp"
#include "server/lobby/watch_ids.hpp"
#include "server/moderation/moderation.hpp"
#include "server/moderation/reports.hpp"
#include "server/protocol/courier.hpp"
#include "server/protocol/limits.hpp"
#include "server/protocol/shared_pages.hpp"

namespace qiguan::protocol {

// What the operator has chosen, as far as requests show it.
struct SiteOptions {
  std::string public_url;  // without a slash at the end; empty if unknown
  bool limits_enabled = true;
  bool registration = true;
  bool mail = false;
  bool qq = false;
  Limits limits;
};

// The features that requests reach.
struct Hall {
  Loop& loop;
  const Clock& clock;
  Worker& analyst;            // for rules work whose size the client chooses
  store::Database& database;  // for plain lists
  const words::WordList& words;
  accounts::Directory& directory;
  accounts::Logins& logins;
  accounts::Passwords& passwords;
  accounts::QqLogin& qq;
  accounts::Profiles& profiles;
  rooms::Rooms& rooms;
  lobby::Lobby& lobby;
  lobby::Presence& presence;
  lobby::Gallery& gallery;
  lobby::Online& online;
  lobby::Seekers& seekers;
  lobby::Speech& speech;
  lobby::Invites& invites;
  chat::Chat& chat;
  moderation::Moderation& moderation;
  moderation::Reports& reports;
  archive::Archiver& archiver;
  archive::Replays& replays;
  archive::MissedBattles& missed_battles;
  library::Library& library;
  Broadcaster& broadcaster;
  Courier& courier;
  SiteOptions site;
  computer::Computer& computer;
  lobby::QuickJoin& quick_join;
  lobby::RoomLists& room_lists;
  lobby::WatchIds& watch_ids;
  SharedPages& pages;
};

}  // namespace qiguan::protocol
