#pragma once

#include "server/features/clubs/pupils.hpp"
#include "server/features/play/module.hpp"
#include "server/rpc/page_coalescer.hpp"

namespace qiguan::clubs {

// Clubs and classes: members, pupils' accounts, and how they play.
class Module {
 public:
  Module(const Clock& clock, store::Database& database, cluster::Membership& nodes, rooms::Rooms& rooms,
         archive::Archiver& archiver, delivery::Services& delivery, rpc::PageCoalescer& pages,
         const words::WordList& words, accounts::Module& accounts, play::Module& play,
         moderation::AuditLog& audit, bool registration_open, bool limits_enabled)
      : clubs(clock, database, accounts.directory, accounts.throttle, delivery.notifier, audit),
        clock_(clock),
        database_(database),
        rooms_(rooms),
        archiver_(archiver),
        delivery_(delivery),
        pages_(pages),
        words_(words),
        broadcaster_(play.broadcaster),
        limits_enabled_(limits_enabled),
        pupils_(clock, database, nodes, accounts, clubs, registration_open) {}

  void install(Registry& registry) {
    install_club_routes(registry);
    install_list_routes(registry);
    install_pupil_routes(registry);
    registry.on_account_erased(std::bind_front(&Clubs::erase_user, &clubs));
    registry.export_with_account({"clubs",
                                  {"club_id", "name", "role", "pupil_name", "kept", "joined_at"},
                                  "FROM club_members JOIN clubs ON id = club_id WHERE user_id = ?"});
    registry.export_with_account(
        {"club_applications", {"club_id", "applied_at"}, "FROM club_applications WHERE user_id = ?"});
  }

  Clubs clubs;

 private:
  void install_club_routes(Registry& registry);
  void install_list_routes(Registry& registry);
  void install_pupil_routes(Registry& registry);

  const Clock& clock_;
  store::Database& database_;
  rooms::Rooms& rooms_;
  archive::Archiver& archiver_;
  delivery::Services& delivery_;
  rpc::PageCoalescer& pages_;
  const words::WordList& words_;
  const play::Broadcaster& broadcaster_;
  bool limits_enabled_;
  Pupils pupils_;
};

}  // namespace qiguan::clubs
