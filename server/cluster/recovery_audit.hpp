#pragma once

#include <set>
#include <string>

#include "server/archive/recovery.hpp"
#include "server/cluster/room_adopter.hpp"
#include "server/cluster/shared_rooms.hpp"

namespace qiguan::cluster {

// Checks the live store against the database, at start and after the former may have lost data. It brings
// back the battles that the store lacks, and drops the rooms that are out of date.
class RecoveryAudit final : private Membership::Listener {
 public:
  RecoveryAudit(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
                archive::Archiver& archiver, Membership& membership, SharedRooms& rooms,
                RoomAdopter& adopter);

  // Runs the first audit, and then enables the adopter. Done when what it has found is stored as this node's.
  // Throws if a store fails or can't be read.
  Task<> start();

 private:
  void on_return(bool lost_data) override;
  void on_cluster_status(const store::ClusterStatus& status) override;

  Task<> audit();
  Task<> drop_outdated();
  Task<std::set<std::string>> abandoned_battles();
  bool owners_had_time() const;

  Clock& clock_;
  store::LiveStore& live_;
  Membership& membership_;
  SharedRooms& rooms_;
  RoomAdopter& adopter_;
  archive::Recovery recovery_;
  store::ClusterStatus status_;
  std::string waited_in_generation_;
  int audits_due_ = 0;
  RecoveryJob auditing_;
};

}  // namespace qiguan::cluster
