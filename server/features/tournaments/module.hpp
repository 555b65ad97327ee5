#pragma once

#include "server/features/tournaments/board_feed.hpp"
#include "server/features/tournaments/services.hpp"
#include "server/features/tournaments/supervisor.hpp"

namespace qiguan::tournaments {

// Tournaments, from their entries to their places, and the hall that the audience follows them in.
class Module {
 public:
  Module(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
         const cluster::Membership& membership, rooms::Rooms& rooms, archive::Archiver& archiver,
         delivery::Services& delivery, rpc::PageCoalescer& pages, Worker& analyst,
         const words::WordList& words, accounts::Module& accounts, play::Module& play);

  void install(Registry& registry);

  Repository repository;

 private:
  void install_setup_routes(Registry& registry);
  void install_entry_routes(Registry& registry);
  void install_round_routes(Registry& registry);
  void install_hall_routes(Registry& registry);
  void install_downloads(Registry& registry);

  delivery::Channels& channels_;
  rpc::PageCoalescer& pages_;
  Worker& analyst_;
  BoardRooms board_rooms_;
  Director director_;
  Announcer announcer_;
  Supervisor supervisor_;
  BoardFeed feed_;
  Services services_;
};

}  // namespace qiguan::tournaments
