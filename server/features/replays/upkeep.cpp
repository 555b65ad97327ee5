#include "server/features/replays/upkeep.hpp"

#include "server/archive/snapshot_table.hpp"
#include "server/base/delay.hpp"
#include "server/features/accounts/account_table.hpp"

namespace qiguan::replays {
namespace {

constexpr const char* kPackedSnapshotsCapability = "packed_snapshots";
// Short transactions, since the archive and logins wait for each.
constexpr std::size_t kBattlesAPacking = 32;
constexpr std::size_t kBattlesAnErasure = 100;

}  // namespace

void Upkeep::install(Registry& registry) {
  membership_.announce(kPackedSnapshotsCapability);
  if (options_.pack_every_ms > 0) registry.on_leader_every(options_.pack_every_ms, [this] { return pack(); });
  registry.on_leader_every(purge_every_ms_, [this] { return erase_unplayed(); });
  if (options_.keep_guests_ms > 0) {
    registry.on_leader_every(purge_every_ms_, [this] {
      return erase_expired(archive::Expiring::guests, options_.keep_guests_ms);
    });
  }
  if (options_.keep_bots_ms > 0) {
    registry.on_leader_every(
        purge_every_ms_, [this] { return erase_expired(archive::Expiring::bots, options_.keep_bots_ms); });
  }
}

Task<> Upkeep::pack() {
  std::string cursor;
  // A node that is cut off can't know who else runs.
  while (membership_.is_settled() && membership_.all_understand(kPackedSnapshotsCapability)) {
    const Ms since = clock_.now_ms();
    const archive::PackBatch batch = co_await database_.read(
        [&](store::Sql& sql) { return archive::prepare_packs(sql, cursor, kBattlesAPacking); });
    if (!batch.packs.empty())
      co_await database_.write([&](store::Sql& sql) { archive::save_packs(sql, batch.packs); });
    if (batch.next_cursor.empty()) break;
    cursor = batch.next_cursor;
    co_await rest(since);
  }
}

Task<> Upkeep::erase_unplayed() {
  const Ms ended_before = clock_.wall_ms() - purge_every_ms_;
  for (bool more = true; more;) {
    more = co_await database_.write([&](store::Sql& sql) {
      return archive::erase_unplayed_bot_battles(sql, ended_before, kBattlesAnErasure);
    });
  }
}

Task<> Upkeep::erase_expired(archive::Expiring kind, Ms keep_ms) {
  const Ms now = clock_.wall_ms();
  for (bool more = true; more;) {
    const Ms since = clock_.now_ms();
    more = co_await database_.write([&](store::Sql& sql) {
      const archive::Erasure erasure =
          archive::erase_expired_battles(sql, kind, now - keep_ms, kBattlesAnErasure);
      for (const std::string& guest_id : erasure.guest_ids) accounts::release_guest(sql, guest_id, now);
      return erasure.more;
    });
    co_await rest(since);
  }
}

// For as long as the batch took, so that a long backlog takes half of the time at most, and yields to a busy
// site.
Task<> Upkeep::rest(Ms working_since) {
  return delay(clock_, clock_.now_ms() - working_since);
}

}  // namespace qiguan::replays
