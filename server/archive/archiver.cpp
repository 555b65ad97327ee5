#include "server/archive/archiver.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/archive/batch.hpp"
#include "server/archive/record_of.hpp"
#include "server/base/overloaded.hpp"
#include "server/rooms/codec.hpp"

namespace qiguan::archive {
namespace {

constexpr std::size_t kBattlesATransaction = 1024;
constexpr std::size_t kBattlesABacklogRead = 64;

std::vector<BattleRecord> records_in(const std::vector<std::string>& backlog) {
  std::vector<BattleRecord> records;
  for (const std::string& entry : backlog) {
    try {
      records.push_back(record_of(rooms::decode_room(entry)));
    } catch (const std::runtime_error& error) {
      spdlog::error("An ended battle stays in the backlog: {}", error.what());
    }
  }
  return records;
}

}  // namespace

Archiver::Archiver(Loop& loop, Clock& clock, store::Database& database, store::LiveStore& live)
    : loop_(loop),
      clock_(clock),
      database_(database),
      live_(live),
      flush_mutex_(loop),
      next_flush_(clock, [this] { spawn(loop_, flush_and_retry()); }) {}

void Archiver::on_event(const rooms::Room& room, const rooms::Event& event) {
  std::visit(Overloaded{
                 [&](const rooms::Started&) { changes_of(room); },
                 [&](const rooms::Resumed& resumed) {
                   // How much of it the former owner saved is not known.
                   if (resumed.by_new_owner && room.status == rooms::Status::battle) add(record_of(room));
                 },
                 [&](const rooms::Moved&) {
                   const rooms::Ply& ply = room.battle->plies.back();
                   progress_of(room).snapshots.push_back(
                       {ply.recorded(), ply.notation, room.battle->game->fen(), ply.clocks_ms});
                 },
                 [&](const rooms::Undone& undone) {
                   auto& snapshots = changes_of(room).snapshots;
                   snapshots.resize(snapshots.size() - std::min<std::size_t>(snapshots.size(), undone.plies));
                 },
                 [&](const rooms::Ended&) {
                   changes_of(room);
                   if (unsaved_results_ < kMaxEndedInMemory) {
                     ++unsaved_results_;
                     return;
                   }
                   changes_.erase(room.battle->id);
                   backlog_unread_ = true;
                 },
                 [](const auto&) {},
             },
             event);
}

BattleRecord& Archiver::changes_of(const rooms::Room& room) {
  BattleRecord& record = changes_[room.battle->id];
  record.head = head_of(room);
  record.is_progress = false;
  flush_soon();
  return record;
}

BattleRecord& Archiver::progress_of(const rooms::Room& room) {
  const auto [entry, is_new] = changes_.try_emplace(room.battle->id);
  BattleRecord& record = entry->second;
  if (is_new) {
    record.head.id = room.battle->id;
    record.is_progress = true;
  }
  note_progress(record.head, room);
  flush_soon();
  return record;
}

void Archiver::add(BattleRecord record) {
  BattleRecord& unsaved = changes_[record.head.id];
  if (unsaved.head.outcome.over()) return;
  if (record.head.outcome.over()) ++unsaved_results_;
  unsaved = std::move(record);
  flush_soon();
}

bool Archiver::has_unsaved_result(const std::string& battle_id) const {
  const auto rejection = rejected_.find(battle_id);
  return rejection != rejected_.end() && rejection->second.has_ended;
}

void Archiver::read_backlog() {
  backlog_unread_ = true;
  flush_soon();
}

void Archiver::flush_soon() {
  if (!std::exchange(flush_planned_, true)) next_flush_.set_in(kDelayMs);
}

Task<> Archiver::flush_and_retry() {
  try {
    co_await flush();
    failing_ = false;
  } catch (const std::exception& error) {
    if (!std::exchange(failing_, true)) spdlog::warn("The archive is falling behind. {}", error.what());
  }
  flush_planned_ = false;
  if (!changes_.empty() || !saved_results_.empty() || backlog_unread_) flush_soon();
}

Task<> Archiver::flush() {
  const AsyncMutex::Guard guard = co_await flush_mutex_.lock();
  co_await save_changes();
  co_await live_.backlog_erase(saved_results_);
  saved_results_.clear();
  co_await save_backlog();
}

Task<> Archiver::flush_results_of(std::string user_id) {
  try {
    const std::optional<std::string> battle_id = co_await live_.cache_find(store::last_battle_key(user_id));
    if (!battle_id) co_return;
    const std::optional<std::string> unsaved = co_await live_.backlog_find(*battle_id);
    if (!unsaved) co_return;
    if (live_.is_shared()) backlog_unread_ = true;
  } catch (const Unavailable&) {
    // This node's own results can be saved all the same.
  }
  // What can't be saved now is read as it was.
  if (unsaved_results_ > 0 || backlog_unread_) co_await store::if_possible(flush());
}

Task<> Archiver::save_changes() {
  std::vector<BattleRecord> records;
  records.reserve(changes_.size());
  for (auto change = changes_.begin(); change != changes_.end();) {
    const auto rejection = rejected_.find(change->first);
    const bool must_wait = rejection != rejected_.end() && clock_.now_ms() < rejection->second.retry_at &&
                           rejection->second.has_ended == change->second.head.outcome.over();
    if (must_wait) {
      ++change;
    } else {
      records.push_back(std::move(changes_.extract(change++).mapped()));
    }
  }

  std::span<BattleRecord> unsaved(records);
  try {
    while (!unsaved.empty()) {
      const auto batch = unsaved.first(std::min(unsaved.size(), kBattlesATransaction));
      co_await save(batch);
      for (BattleRecord& record : batch) {
        if (rejected_.contains(record.head.id)) {
          put_back(std::move(record));
        } else if (record.head.outcome.over()) {
          --unsaved_results_;
          saved_results_.push_back(record.head.id);
        }
      }
      unsaved = unsaved.subspan(batch.size());
    }
  } catch (const std::exception&) {
    for (BattleRecord& record : unsaved) put_back(std::move(record));
    throw;
  }
}

Task<> Archiver::save_backlog() {
  std::size_t staying = 0;  // entries that can't be saved now, which must not hide the others
  while (std::exchange(backlog_unread_, false)) {
    try {
      const std::vector<std::string> entries =
          co_await live_.backlog_sample(kBattlesABacklogRead + 2 * staying);
      std::vector<BattleRecord> records = records_in(entries);
      std::erase_if(records,
                    [this](const BattleRecord& record) { return has_unsaved_result(record.head.id); });
      const std::size_t passed_over = entries.size() - records.size();
      const bool read_on = !records.empty() || passed_over > staying;
      staying = passed_over;
      co_await save(records);
      std::vector<std::string> saved;
      for (BattleRecord& record : records) {
        if (rejected_.contains(record.head.id)) {
          add(std::move(record));
        } else {
          saved.push_back(record.head.id);
        }
      }
      co_await live_.backlog_erase(std::move(saved));
      if (read_on) backlog_unread_ = true;
    } catch (const std::exception&) {
      backlog_unread_ = true;
      throw;
    }
  }
}

// Afterwards `rejected_` has those that were not saved.
Task<> Archiver::save(std::span<const BattleRecord> records) {
  if (records.empty()) co_return;
  const SavedBatch batch =
      co_await database_.write([&](store::Sql& sql) { return save_batch(sql, records, settlers_); });
  for (const BattleRecord& record : records) {
    if (const auto cause = batch.rejected.find(record.head.id); cause != batch.rejected.end()) {
      note_rejection(record.head, cause->second);
    } else if (rejected_.erase(record.head.id) > 0) {
      spdlog::info("The database has taken battle {} after all.", record.head.id);
    }
  }
  for (const BattleHead& battle : batch.settled) {
    for (const Announce& announce : announcers_) announce(battle);
  }
}

// The longer it has been rejected, the less often it is tried.
void Archiver::note_rejection(const BattleHead& battle, const std::string& cause) {
  const Ms now = clock_.now_ms();
  const auto [entry, is_new] = rejected_.try_emplace(battle.id, Rejection{now});
  if (is_new)
    spdlog::error("The database rejects battle {}, which is kept and tried again. {}", battle.id, cause);
  Rejection& rejection = entry->second;
  rejection.retry_at = now + std::min((now - rejection.since) / 8, kMinuteMs);
  rejection.has_ended = rejection.has_ended || battle.outcome.over();
}

void Archiver::put_back(BattleRecord older) {
  const auto found = changes_.find(older.head.id);
  if (found == changes_.end()) {
    const std::string id = older.head.id;
    changes_.emplace(id, std::move(older));
    return;
  }
  BattleRecord& newer = found->second;
  if (older.head.outcome.over()) {
    if (newer.head.outcome.over()) --unsaved_results_;
    newer = std::move(older);
    return;
  }
  if (newer.is_progress && !older.is_progress) {
    BattleHead latest = std::exchange(newer.head, older.head);
    progress_fields(newer.head) = progress_fields(latest);
    newer.is_progress = false;
  }
  if (newer.first_ply() <= older.first_ply()) return;
  older.snapshots.resize(newer.first_ply() - older.first_ply());
  newer.snapshots.insert(newer.snapshots.begin(), older.snapshots.begin(), older.snapshots.end());
}

}  // namespace qiguan::archive
