#include "server/cluster/room_adopter.hpp"

#include <algorithm>
#include <utility>

#include "server/archive/recovery.hpp"
#include "server/base/metrics.hpp"

namespace qiguan::cluster {
namespace {

// Redis does nothing else while a script runs, and small batches spread the rooms over the nodes.
constexpr std::size_t kRoomsPerClaim = 50;

}  // namespace

RoomAdopter::RoomAdopter(Loop& loop, store::LiveStore& live, archive::Archiver& archiver,
                         Membership& membership, OwnedRooms& owned)
    : live_(live),
      archiver_(archiver),
      membership_(membership),
      owned_(owned),
      clearing_(loop),
      adopting_(loop) {
  membership.add_listener(*this, Membership::Rank::room_adopter);
}

void RoomAdopter::enable() {
  clearing_.enable();
  adopting_.enable();
}

void RoomAdopter::on_return(bool lost_data) {
  suspect(lost_data ? Leak::closed_rooms : Leak::outage);
  archiver_.read_backlog();
}

void RoomAdopter::on_cluster_status(const store::ClusterStatus& status) {
  if (leak_ != Leak::none && clearing_.can_run()) clearing_.run(clear_leaked_rooms());
  if (status.sound_orphans > 0 && adopting_.can_run()) adopting_.run(adopt_orphans());
}

Task<> RoomAdopter::adopt_orphans() {
  while (membership_.is_up()) {
    const std::string claimant = membership_.node();
    const std::vector<store::StoredRoom> claimed = co_await claim(store::Orphans::sound, 0);
    if (claimed.empty()) co_return;
    std::vector<rooms::Recovered> recovered;
    for (const store::StoredRoom& stored : claimed) {
      if (auto readable = archive::recovered_from(stored)) recovered.push_back(std::move(*readable));
    }
    co_await run(claimant, std::move(recovered));
  }
}

Task<std::vector<store::StoredRoom>> RoomAdopter::claim(store::Orphans kind, std::int64_t least_epoch) {
  try {
    std::vector<store::StoredRoom> claimed =
        co_await live_.adopt(membership_.node(), kind, kRoomsPerClaim, least_epoch);
    for (const store::StoredRoom& room : claimed) claimed_.insert(room.id);
    co_return claimed;
  } catch (const Unavailable&) {
    suspect(Leak::adoption_aborted);
    throw;
  }
}

Task<> RoomAdopter::run(std::string claimant, std::vector<rooms::Recovered> recovered) {
  // Members here first get the former owner's last events.
  co_await store::if_possible(live_.subscriptions().catch_up());
  if (claimant != membership_.node()) co_return;
  for (rooms::Recovered& room : recovered) {
    claimed_.erase(room.room.id);
    ++metrics().failovers;
    owned_.take_up(std::move(room));
  }
}

void RoomAdopter::erase(const std::string& room_id) {
  claimed_.erase(room_id);
  live_.write({membership_.node(), room_id, 0, store::kLastSeq, store::Erasure{}},
              [this](store::WriteResult result) {
                if (result == store::WriteResult::unknown) suspect(Leak::closed_rooms);
              });
}

void RoomAdopter::release(const std::vector<store::StoredRoom>& claimed) {
  for (const store::StoredRoom& room : claimed) claimed_.erase(room.id);
  suspect(Leak::adoption_aborted);
}

void RoomAdopter::suspect(Leak cause) {
  leak_ = std::max(leak_, cause);
}

Task<> RoomAdopter::clear_leaked_rooms() {
  std::vector<std::string> leaked = co_await live_.rooms_of(membership_.node());
  std::erase_if(leaked,
                [this](const std::string& id) { return owned_.contains(id) || claimed_.contains(id); });
  const Leak cause = std::exchange(leak_, Leak::none);
  if (leaked.empty()) co_return;
  if (cause == Leak::closed_rooms) {
    for (const std::string& id : leaked) erase(id);
    co_return;
  }
  try {
    co_await live_.release(membership_.node(), std::move(leaked));
  } catch (const Unavailable&) {
    suspect(Leak::adoption_aborted);
    throw;
  }
}

}  // namespace qiguan::cluster
