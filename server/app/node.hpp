#pragma once

#include "server/app/modules.hpp"
#include "server/base/metrics.hpp"

namespace qiguan::app {

// One server: the core and its features, on a pair of stores.
class Node final : private cluster::Membership::Listener {
 public:
  Node(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
       store::Database::Opener open_database, Settings settings);

  // Joins the other nodes, if any, and takes up the rooms that have no owner. Throws if a store fails
  // meanwhile.
  Task<> start();
  // Stops the clocks, and leaves the rooms to other nodes or the next start.
  Task<> leave();
  // After that, brings the database up to date if it can.
  Task<> finish();

  const std::string& name() const { return core_.bus.node(); }
  net::Site& site() { return core_.website; }
  cluster::SharedRooms& rooms() { return core_.rooms; }

 private:
  void on_cluster_status(const store::ClusterStatus& status) override;
  void count_rooms();

  const Settings settings_;
  Core core_;
  Modules modules_;
  MetricsFeed metrics_feed_;
};

}  // namespace qiguan::app
