#pragma once

#include "server/delivery/user_notifier.hpp"
#include "server/features/fair_play/address_log.hpp"
#include "server/features/moderation/audit_log.hpp"
#include "server/rpc/registry.hpp"

namespace qiguan::fair_play {

// What admins need against cheats: evidence to judge, and refunds for the victims.
class Module {
 public:
  Module(Loop& loop, const Clock& clock, store::Database& database, archive::Archiver& archiver,
         delivery::UserNotifier& notifier, moderation::AuditLog& audit)
      : clock_(clock),
        database_(database),
        archiver_(archiver),
        notifier_(notifier),
        audit_(audit),
        addresses_(loop, clock, database) {}

  void install(Registry& registry) {
    install_routes(registry);
    registry.on_login(
        [this](const Caller& caller, rpc::LoginKind, JsonWriter&) { return note_login(caller); });
    registry.on_account_erased(erase_addresses);
    registry.export_with_account(
        {"addresses", {"address", "seen_on"}, "FROM user_addresses WHERE user_id = ? ORDER BY address"});
    registry.on_leader_every(kHourMs, [this] { return addresses_.purge(); });
  }

 private:
  void install_routes(Registry& registry);
  Task<> note_login(const Caller& caller) {
    if (!caller.user().guest) addresses_.note(caller.user().id, caller.address());
    co_return;
  }

  const Clock& clock_;
  store::Database& database_;
  archive::Archiver& archiver_;
  delivery::UserNotifier& notifier_;
  moderation::AuditLog& audit_;
  AddressLog addresses_;
};

}  // namespace qiguan::fair_play
