#include "server/cluster/recovery_audit.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "server/archive/record_of.hpp"
#include "server/base/delay.hpp"

namespace qiguan::cluster {
namespace {

// In this order, as trying the first kind sorts out the second.
constexpr std::array kAllOrphans{store::Orphans::sound, store::Orphans::doubtful};

}  // namespace

RecoveryAudit::RecoveryAudit(Loop& loop, Clock& clock, store::LiveStore& live, store::Database& database,
                             archive::Archiver& archiver, Membership& membership, SharedRooms& rooms,
                             RoomAdopter& adopter)
    : clock_(clock),
      live_(live),
      membership_(membership),
      rooms_(rooms),
      adopter_(adopter),
      recovery_(clock, live, database, archiver),
      auditing_(loop) {
  membership.add_listener(*this, Membership::Rank::recovery_audit);
  rooms.owned().on_seats_taken([this](const rooms::Room& room) {
    if (room.status == rooms::Status::battle)
      recovery_.abort(archive::record_of(room), "a player sits elsewhere");
    adopter_.erase(room.id);
  });
}

Task<> RecoveryAudit::start() {
  co_await audit();
  co_await live_.seat_of("");  // behind the rooms' first writes
  if (!membership_.is_up()) throw Unavailable("the live store failed while the rooms were being taken up");
  adopter_.enable();
  auditing_.enable();
}

void RecoveryAudit::on_return(bool lost_data) {
  if (!lost_data) return;
  ++audits_due_;
  rooms_.set_recovering(true);
}

void RecoveryAudit::on_cluster_status(const store::ClusterStatus& status) {
  status_ = status;
  if ((audits_due_ > 0 || status.doubtful_orphans > 0) && auditing_.can_run()) auditing_.run(audit());
}

Task<> RecoveryAudit::audit() {
  const int due = audits_due_;
  co_await drop_outdated();
  const std::set<std::string> abandoned = co_await abandoned_battles();
  const std::int64_t fresh_start = co_await recovery_.fresh_start();

  const std::string claimant = membership_.node();
  std::vector<store::StoredRoom> claimed;
  try {
    for (const store::Orphans kind : kAllOrphans) {
      for (bool more = true; more && (kind == store::Orphans::sound || owners_had_time());) {
        std::vector<store::StoredRoom> some =
            co_await adopter_.claim(kind, kind == store::Orphans::sound ? 0 : fresh_start);
        more = !some.empty();
        std::ranges::move(some, std::back_inserter(claimed));
      }
    }
    if (!claimed.empty() || !abandoned.empty()) {
      archive::Recovery::Verdict verdict = co_await recovery_.reconcile(claimed, abandoned, fresh_start);
      spdlog::info("Taking up {} rooms.", verdict.rooms.size());
      for (const std::string& id : verdict.dropped_room_ids) adopter_.erase(id);
      co_await adopter_.run(claimant, std::move(verdict.rooms));
    }
  } catch (const std::exception&) {
    adopter_.release(claimed);
    throw;
  }
  audits_due_ -= due;
  rooms_.set_recovering(audits_due_ > 0);
}

// This node may have been cut off while another took its battles over, and the store has forgotten that.
Task<> RecoveryAudit::drop_outdated() {
  std::map<std::string, std::string> battle_ids;  // by room
  std::vector<archive::BattleHead> battles;
  rooms_.owned().for_each([&](const rooms::Room& room) {
    if (room.status != rooms::Status::battle) return;
    battles.push_back(archive::head_of(room));
    battle_ids[room.id] = room.battle->id;
  });
  if (battles.empty()) co_return;
  const std::vector<std::string> outdated = co_await recovery_.outdated(std::move(battles));
  for (const std::string& id : outdated) {
    const rooms::RoomView room = rooms_.owned().view(id);
    if (!room || room->status != rooms::Status::battle || room->battle->id != battle_ids[id]) continue;
    rooms_.owned().give_up(id);
    adopter_.erase(id);
  }
}

// An owner that is alive knows more than the database, so it is given a lease to write its rooms back.
Task<std::set<std::string>> RecoveryAudit::abandoned_battles() {
  archive::Recovery::LostBattles lost = co_await recovery_.lost_battles();
  if (live_.is_shared() && (!lost.empty() || (status_.doubtful_orphans > 0 && !owners_had_time()))) {
    const std::string generation = status_.generation;
    co_await delay(clock_, membership_.lease_ms());
    waited_in_generation_ = generation;
    const archive::Recovery::LostBattles still = co_await recovery_.lost_battles();
    if (generation != status_.generation || !membership_.is_settled())
      throw Unavailable("the live store failed again");
    std::erase_if(lost.without_room, [&](const std::string& id) { return !still.without_room.contains(id); });
    std::erase_if(lost.superseded, [&](const auto& entry) {
      return !still.superseded.contains(entry.first) && !still.without_room.contains(entry.first);
    });
  }
  for (const auto& [id, battle] : lost.superseded) recovery_.abort({battle, {}}, "its result was lost");
  co_return lost.without_room;
}

bool RecoveryAudit::owners_had_time() const {
  return !live_.is_shared() || status_.generation == waited_in_generation_ ||
         status_.generation_age_ms >= membership_.lease_ms();
}

}  // namespace qiguan::cluster
