#pragma once

#include <string>

#include "server/features/moderation/module.hpp"
#include "server/features/site/options.hpp"
#include "server/features/site/storage.hpp"

namespace qiguan::site {

// What the site says of itself: to clients, to its admins, to load balancers and to monitoring.
class Module {
 public:
  Module(const Clock& clock, store::LiveStore& live, store::Database& database, const rooms::Rooms& rooms,
         const delivery::Watchers& watchers, rpc::ClientFiles& client, accounts::Module& accounts,
         const moderation::AuditLog& audit, StorageReport storage, const accounts::Options& account_options,
         const Options& options);

  void install(Registry& registry);

 private:
  void install_routes(Registry& registry);
  void install_admin_routes(Registry& registry);
  void install_probes(Registry& registry);

  const Clock& clock_;
  store::LiveStore& live_;
  store::Database& database_;
  const rooms::Rooms& rooms_;
  const delivery::Watchers& watchers_;
  const rpc::ClientFiles& client_;
  accounts::Module& accounts_;
  const moderation::AuditLog& audit_;
  StorageReport storage_;
  const accounts::Options& account_options_;
  const Identity& identity_;
  std::string first_admin_code_;  // empty once it is used
};

}  // namespace qiguan::site
