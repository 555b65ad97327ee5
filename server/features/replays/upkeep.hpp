#pragma once

#include "server/archive/retention.hpp"
#include "server/cluster/membership.hpp"
#include "server/features/replays/options.hpp"
#include "server/rpc/registry.hpp"

namespace qiguan::replays {

// The leader's jobs that keep the archive small: it packs ended battles, and erases those whose time is up.
class Upkeep {
 public:
  Upkeep(Clock& clock, store::Database& database, cluster::Membership& membership, const Options& options,
         Ms purge_every_ms)
      : clock_(clock),
        database_(database),
        membership_(membership),
        options_(options),
        purge_every_ms_(purge_every_ms) {}

  void install(Registry& registry);

 private:
  Task<> pack();
  Task<> erase_unplayed();
  Task<> erase_expired(archive::Expiring kind, Ms keep_ms);
  Task<> rest(Ms working_since);

  Clock& clock_;
  store::Database& database_;
  cluster::Membership& membership_;
  Options options_;
  Ms purge_every_ms_;
};

}  // namespace qiguan::replays
