#pragma once

#include "server/features/accounts/module.hpp"
#include "server/features/library/module.hpp"
#include "server/features/studies/attendance.hpp"
#include "server/features/studies/sources.hpp"
#include "server/features/studies/studies.hpp"
#include "server/features/studies/study_chat.hpp"
#include "server/features/studies/study_table.hpp"

namespace qiguan::studies {

// Shared boards: a tree of moves with comments and drawings, which one user leads and others follow.
class Module {
 public:
  Module(Loop& loop, const Clock& clock, store::LiveStore& live, store::Database& database, cluster::Bus& bus,
         delivery::Services& delivery, rpc::ChatRateLimiter& rate, Worker& analyst,
         const words::WordList& words, accounts::Module& accounts, chat::Chat& chat,
         replays::Replays& replays, library::Module& library)
      : channels_(delivery.channels),
        analyst_(analyst),
        contributions_(library.contributions()),
        sources_(clock, replays, library.games()),
        studies_(clock, database, delivery.channels, rate, analyst, words, accounts.directory),
        attendance_(loop, clock, live),
        chat_(clock, database, bus, delivery, rate, words, accounts.rules, chat) {}

  void install(Registry& registry) {
    install_routes(registry);
    install_edit_routes(registry);
    registry.on_guest_merged(transfer_studies);
    registry.on_account_erased(erase_studies_of);
    registry.export_with_account(
        {"studies", {"id", "game", "title", "moves", "changed_at"}, "FROM studies WHERE owner_id = ?"});
  }

 private:
  void install_routes(Registry& registry);
  void install_edit_routes(Registry& registry);

  delivery::Channels& channels_;
  Worker& analyst_;
  library::Contributions& contributions_;
  Sources sources_;
  Studies studies_;
  Attendance attendance_;
  StudyChat chat_;
};

}  // namespace qiguan::studies
