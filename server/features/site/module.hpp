#pragma once

#include "server/delivery/watchers.hpp"
#include "server/features/accounts/options.hpp"
#include "server/features/accounts/site_rules.hpp"
#include "server/rpc/registry.hpp"

namespace qiguan::site {

// What the site says of itself: to clients, to load balancers and to monitoring.
class Module {
 public:
  Module(const store::Database& database, const rooms::Rooms& rooms, const delivery::Watchers& watchers,
         const accounts::SiteRules& rules, const accounts::Options& options)
      : database_(database), rooms_(rooms), watchers_(watchers), rules_(rules), options_(options) {}

  void install(Registry& registry) {
    install_routes(registry);
    install_probes(registry);
  }

 private:
  void install_routes(Registry& registry);
  void install_probes(Registry& registry);

  const store::Database& database_;
  const rooms::Rooms& rooms_;
  const delivery::Watchers& watchers_;
  const accounts::SiteRules& rules_;
  const accounts::Options& options_;
};

}  // namespace qiguan::site
