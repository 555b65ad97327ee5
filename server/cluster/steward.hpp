#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/archive/recovery.hpp"
#include "server/cluster/shared_rooms.hpp"

namespace qiguan::cluster {

// Sees to it that every room has an owner. It adopts the rooms of nodes that are gone, which needs only the
// live store. At start and after a loss of data it audits that store against the database.
class Steward final : private Membership::Listener {
 public:
  Steward(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
          archive::Archiver& archiver, Membership& membership, SharedRooms& rooms);

  // Done when what it has found is stored as this node's. Throws if a store fails or can't be read.
  Task<> start();

 private:
  void on_expelled() override;
  void on_return(bool lost_data) override;
  void on_departure(const std::string& node) override;
  void on_census(const store::Census& census) override;

  Task<> run(bool& running, Task<> chore);
  Task<> clear_strays();
  Task<> adopt_orphans();
  Task<> audit();
  Task<> drop_outdated();
  Task<std::set<std::string>> abandoned_battles();
  Task<std::vector<store::StoredRoom>> adopt(store::Orphans kind, std::int64_t least_epoch);
  Task<> take_up(std::string node, std::vector<rooms::Recovered> recovered);
  bool owners_had_time() const;
  void erase(const std::string& room_id);

  Loop& loop_;
  Clock& clock_;
  store::LiveStore& live_;
  archive::Archiver& archiver_;
  Membership& membership_;
  SharedRooms& rooms_;
  archive::Recovery recovery_;
  store::Census census_;
  std::set<std::string> in_hand_;  // adopted, but not yet running
  std::string waited_in_;          // the generation
  int audits_due_ = 0;
  bool started_ = false;
  bool strays_due_ = false;
  bool strays_are_old_ = false;      // they are rooms that have closed, back from an old copy of the store
  bool strays_are_adopted_ = false;  // an adoption was cut short
  bool clearing_ = false;
  bool adopting_ = false;
  bool auditing_ = false;
};

}  // namespace qiguan::cluster
