#pragma once

#include "server/features/lobby/feed.hpp"
#include "server/features/lobby/invites.hpp"
#include "server/features/lobby/matches.hpp"
#include "server/features/lobby/online_list.hpp"
#include "server/features/play/module.hpp"
#include "server/rpc/page_coalescer.hpp"

namespace qiguan::lobby {

// The ways to an opponent: the lists of tables and people, quick join, matchmaking and invites.
class Module {
 public:
  Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database, cluster::Bus& bus,
         const cluster::Membership& membership, cluster::Roster& roster, cluster::Locks& locks,
         rooms::Rooms& rooms, delivery::Services& delivery, rpc::PageCoalescer& pages,
         rpc::ChatRateLimiter& rate, play::Module& play, Ms invite_ms);

  void install(Registry& registry);

 private:
  void install_routes(Registry& registry);

  delivery::Presence& presence_;
  rpc::PageCoalescer& pages_;
  play::Module& play_;
  QuickJoin quick_join_;
  Seekers seekers_;
  Matches matches_;

 public:
  Invites invites;
  OnlineList online_list;

 private:
  Feed rooms_feed_;
  Feed people_feed_;
};

}  // namespace qiguan::lobby
