#pragma once

#include "server/features/chat/module.hpp"
#include "server/features/moderation/moderation.hpp"
#include "server/features/moderation/reports.hpp"
#include "server/features/moderation/room_control.hpp"

namespace qiguan::moderation {

// What admins do to users and rooms, the log of that, and users' reports.
class Module {
 public:
  Module(Loop& loop, const Clock& clock, store::Database& database, cluster::Bus& bus,
         cluster::Membership& membership, rooms::Rooms& rooms, delivery::Services& delivery,
         accounts::Module& accounts, play::Module& play, chat::Module& chat)
      : audit(clock, database),
        moderation(loop, clock, database, bus, membership, accounts.directory, accounts.passwords,
                   accounts.rules, delivery.presence, delivery.online, audit),
        clock_(clock),
        database_(database),
        notifier_(delivery.notifier),
        play_(play),
        room_control_(database, rooms, play.seating, play.player_nodes, audit),
        reports_(clock, database, rooms, chat.chat, accounts.throttle) {}

  void install(Registry& registry) {
    install_user_routes(registry);
    install_site_routes(registry);
    install_report_routes(registry);
    registry.on_start([this] { return moderation.load_rules(); });
  }

  AuditLog audit;
  Moderation moderation;

 private:
  void install_user_routes(Registry& registry);
  void install_site_routes(Registry& registry);
  void install_report_routes(Registry& registry);

  const Clock& clock_;
  store::Database& database_;
  delivery::UserNotifier& notifier_;
  play::Module& play_;
  RoomControl room_control_;
  Reports reports_;
};

}  // namespace qiguan::moderation
