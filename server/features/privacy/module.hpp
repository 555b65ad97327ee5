#pragma once

#include <vector>

#include "server/features/moderation/module.hpp"
#include "server/features/privacy/activity_log.hpp"

namespace qiguan::privacy {

// What the site keeps about people: the log of chat and logins, and each user's download of their own data.
class Module {
 public:
  Module(Loop& loop, Clock& clock, store::Database& database, archive::Archiver& archiver,
         const rpc::AccountHooks& hooks, chat::Chat& chat, moderation::AuditLog& audit, Ms keep_ms,
         Ms purge_every_ms)
      : database_(database),
        archiver_(archiver),
        exported_(hooks.exported),
        chat_(chat),
        audit_(audit),
        log_(loop, clock, database, keep_ms),
        purge_every_ms_(purge_every_ms) {}

  void install(Registry& registry);

 private:
  void install_routes(Registry& registry);

  store::Database& database_;
  archive::Archiver& archiver_;
  const std::vector<rpc::UserData>& exported_;
  chat::Chat& chat_;
  moderation::AuditLog& audit_;
  ActivityLog log_;
  Ms purge_every_ms_;
};

}  // namespace qiguan::privacy
