#pragma once

#include "server/features/moderation/module.hpp"
#include "server/features/watch/admission.hpp"
#include "server/features/watch/room_moderation.hpp"
#include "server/rpc/page_coalescer.hpp"

namespace qiguan::watch {

// Watching a room, and what its players and admins may do about its watchers.
class Module {
 public:
  Module(rooms::Rooms& rooms, delivery::Services& delivery, rpc::PageCoalescer& pages,
         accounts::Module& accounts, play::Module& play, moderation::Module& moderation)
      : rooms_(rooms),
        delivery_(delivery),
        pages_(pages),
        play_(play),
        moderation_(moderation.moderation),
        admission_(rooms, delivery.presence, delivery.watchers, accounts.rules, play.seating),
        room_moderation_(rooms, accounts.directory, play.sanctions, moderation.audit) {}

  void install(Registry& registry) {
    install_routes(registry);
    registry.listen_on_every_node(admission_);
    moderation_.on_guests_barred([this] { admission_.remove_all_guests(); });
  }

 private:
  void install_routes(Registry& registry);

  rooms::Rooms& rooms_;
  delivery::Services& delivery_;
  rpc::PageCoalescer& pages_;
  play::Module& play_;
  moderation::Moderation& moderation_;
  Admission admission_;
  RoomModeration room_moderation_;
};

}  // namespace qiguan::watch
