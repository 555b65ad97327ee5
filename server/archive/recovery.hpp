#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "server/archive/archiver.hpp"
#include "server/rooms/runner.hpp"

namespace qiguan::archive {

// Nothing, and a line in the log, for one that can't be read. It is left as it is, for a newer version.
std::optional<rooms::Recovered> recovered_from(const store::StoredRoom& stored);

// Compares the live store with the database, for when the former may have lost data. Tasks throw Unavailable.
class Recovery {
 public:
  // Battles that run as far as the database knows, by id.
  struct LostBattles {
    std::set<std::string> without_room;
    std::map<std::string, BattleHead> superseded;  // their room has gone on to another battle

    bool empty() const { return without_room.empty() && superseded.empty(); }
  };
  struct Verdict {
    std::vector<rooms::Recovered> rooms;
    std::vector<std::string> dropped_room_ids;
  };

  Recovery(const Clock& clock, store::LiveStore& live, store::Database& database, Archiver& archiver)
      : clock_(clock), live_(live), database_(database), archiver_(archiver) {}

  // Above every epoch and seq that was used before.
  Task<std::int64_t> fresh_start();
  Task<LostBattles> lost_battles();
  // The rooms among these whose battle the database knows to have ended, or to have had a later owner.
  Task<std::vector<std::string>> outdated(std::vector<BattleHead> battles);
  // Of live store and database the newer wins, a battle that ended never runs again, and no user gets two
  // seats.
  Task<Verdict> reconcile(std::vector<store::StoredRoom> adopted, std::set<std::string> lost,
                          std::int64_t fresh_start);
  void abort(BattleRecord record, std::string_view why);

 private:
  Task<> look_for_rooms(std::span<const BattleHead> battles, LostBattles& lost);
  const Clock& clock_;
  store::LiveStore& live_;
  store::Database& database_;
  Archiver& archiver_;
};

}  // namespace qiguan::archive
