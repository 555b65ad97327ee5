#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "server/archive/archiver.hpp"
#include "server/cluster/owned_rooms.hpp"
#include "server/cluster/recovery_job.hpp"

namespace qiguan::cluster {

// Takes over the rooms of nodes that are gone, which needs only the live store. Tasks throw Unavailable.
class RoomAdopter final : private Membership::Listener {
 public:
  RoomAdopter(Loop& loop, store::LiveStore& live, archive::Archiver& archiver, Membership& membership,
              OwnedRooms& owned);

  // From now on it adopts by itself.
  void enable();

  // Makes one batch of orphans this node's in the store. Each must then be run, erased or released.
  Task<std::vector<store::StoredRoom>> claim(store::Orphans kind, std::int64_t least_epoch);
  // Does nothing if this node is no longer the `claimant`, having been expelled since.
  Task<> run(std::string claimant, std::vector<rooms::Recovered> recovered);
  void erase(const std::string& room_id);
  // Leaves them for any node to adopt.
  void release(const std::vector<store::StoredRoom>& claimed);

 private:
  // A room is leaked if the store has it as this node's, though it neither runs here nor is about to. Why
  // there may be some decides what is done with them, and a later cause here overrides an earlier one.
  enum class Leak : std::uint8_t {
    none,
    outage,            // they are released
    closed_rooms,      // back from an old copy of the store, or not erased; they are erased
    adoption_aborted,  // they are released, as some must go on
  };

  void on_expelled() override { claimed_.clear(); }
  void on_return(bool lost_data) override;
  void on_departure(const std::string&) override { archiver_.read_backlog(); }
  void on_cluster_status(const store::ClusterStatus& status) override;

  void suspect(Leak cause);
  Task<> clear_leaked_rooms();
  Task<> adopt_orphans();

  store::LiveStore& live_;
  archive::Archiver& archiver_;
  Membership& membership_;
  OwnedRooms& owned_;
  std::set<std::string> claimed_;  // but not yet running
  Leak leak_ = Leak::none;
  RecoveryJob clearing_;
  RecoveryJob adopting_;
};

}  // namespace qiguan::cluster
