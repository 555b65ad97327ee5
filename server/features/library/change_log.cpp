#include "server/features/library/change_log.hpp"

#include <algorithm>

#include "server/features/library/game_table.hpp"
#include "server/features/library/ledger.hpp"

namespace qiguan::library {

bool IndexFollower::catch_up(store::Sql& sql) {
  constexpr std::int64_t kChangesAStep = 500;
  const std::int64_t latest = sql.run("SELECT revision FROM library_state WHERE id = 1").at(0).number();
  if (latest <= revision_) return true;
  if (revision_ == 0) began_at_ = latest;

  std::vector<Change> changes = changes_after(sql, revision_, kChangesAStep);
  // Asked after the changes, so that no pruning before them goes unnoticed.
  const std::int64_t pruned = sql.run("SELECT pruned_to FROM library_pruning WHERE id = 1").at(0).number();
  if (pruned > std::max(revision_, began_at_)) {
    *this = {};  // it may hold games whose tombstones it never saw
    return false;
  }
  for (Change& change : changes) {
    change.outline ? index_.put(std::move(*change.outline)) : index_.erase(change.id);
    revision_ = change.revision;
  }
  if (std::ssize(changes) == kChangesAStep) return false;
  revision_ = std::max(revision_, latest);
  return true;
}

// Rows have no time, so a revision is marked with the time, and pruned up to when that is long enough ago.
bool prune_tombstones(store::Sql& sql, Ms now_ms) {
  constexpr std::int64_t kRevisionsAStep = 2000;
  const Ledger ledger(sql);
  store::Row row = sql.run("SELECT pruned_to, marked, marked_at FROM library_pruning WHERE id = 1").at(0);
  const std::int64_t pruned = row.number();
  const std::int64_t marked = row.number();
  const Ms marked_at = row.number();
  if (pruned == marked) {
    sql.run("UPDATE library_pruning SET marked = ?, marked_at = ? WHERE id = 1", {ledger.revision(), now_ms});
    return false;
  }
  if (now_ms - marked_at < kTombstoneMs) return false;

  const std::int64_t last = std::min(marked, pruned + kRevisionsAStep);
  sql.run(
      "DELETE FROM library_changes WHERE revision > ? AND revision <= ? AND NOT EXISTS "
      "(SELECT 1 FROM library_games g WHERE g.id = library_changes.game_id)",
      {pruned, last});
  sql.run("UPDATE library_pruning SET pruned_to = ? WHERE id = 1", {last});
  return true;
}

}  // namespace qiguan::library
