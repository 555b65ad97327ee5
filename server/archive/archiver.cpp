#include "server/archive/archiver.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/archive/record_of.hpp"
#include "server/base/overloaded.hpp"
#include "server/ratings/settlement.hpp"
#include "server/rooms/codec.hpp"

namespace qiguan::archive {
namespace {

constexpr std::size_t kBattlesATransaction = 1024;
constexpr std::size_t kBattlesABacklogRead = 64;

}  // namespace

Archiver::Archiver(Loop& loop, Clock& clock, store::Database& database, store::LiveStore& live)
    : loop_(loop), database_(database), live_(live), one_flush_(loop), next_flush_(clock, [this] {
        spawn(loop_, flush_and_retry());
      }) {}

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
                       {ply.move, ply.notation, room.battle->line->fen(), ply.clocks_ms});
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

store::BattleRecord& Archiver::changes_of(const rooms::Room& room) {
  store::BattleRecord& record = changes_[room.battle->id];
  record.head = head_of(room);
  record.is_progress = false;
  flush_soon();
  return record;
}

store::BattleRecord& Archiver::progress_of(const rooms::Room& room) {
  const auto [entry, is_new] = changes_.try_emplace(room.battle->id);
  store::BattleRecord& record = entry->second;
  if (is_new) {
    record.head.id = room.battle->id;
    record.is_progress = true;
  }
  note_progress(record.head, room);
  flush_soon();
  return record;
}

void Archiver::add(store::BattleRecord record) {
  store::BattleRecord& unsaved = changes_[record.head.id];
  if (unsaved.head.outcome.over()) return;
  if (record.head.outcome.over()) ++unsaved_results_;
  unsaved = std::move(record);
  flush_soon();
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
  const Turnstile::Pass pass = co_await one_flush_.enter();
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
  std::vector<store::BattleRecord> records;
  records.reserve(changes_.size());
  for (auto& [id, record] : changes_) records.push_back(std::move(record));
  changes_.clear();

  std::span<store::BattleRecord> unsaved(records);
  try {
    while (!unsaved.empty()) {
      const auto batch = unsaved.first(std::min(unsaved.size(), kBattlesATransaction));
      co_await save(batch);
      for (const store::BattleRecord& record : batch) {
        if (!record.head.outcome.over()) continue;
        --unsaved_results_;
        saved_results_.push_back(record.head.id);
      }
      unsaved = unsaved.subspan(batch.size());
    }
  } catch (const std::exception&) {
    for (store::BattleRecord& record : unsaved) put_back(std::move(record));
    throw;
  }
}

Task<> Archiver::save_backlog() {
  while (std::exchange(backlog_unread_, false)) {
    try {
      const std::vector<std::string> entries = co_await live_.backlog_sample(kBattlesABacklogRead);
      std::vector<store::BattleRecord> records;
      std::vector<std::string> ids;
      for (const std::string& entry : entries) {
        try {
          records.push_back(record_of(rooms::decode_room(entry)));
          ids.push_back(records.back().head.id);
        } catch (const std::runtime_error& error) {
          spdlog::error("An ended battle stays in the backlog: {}", error.what());
        }
      }
      co_await save(records);
      co_await live_.backlog_erase(std::move(ids));
      if (!records.empty()) backlog_unread_ = true;
    } catch (const std::exception&) {
      backlog_unread_ = true;
      throw;
    }
  }
}

Task<> Archiver::save(std::span<const store::BattleRecord> records) {
  if (records.empty()) co_return;
  const std::vector<store::BattleHead> settled = co_await database_.write([&](store::Sql& sql) {
    std::vector<store::BattleHead> ended = save_battles(sql, records);
    ratings::settle(sql, ended);
    return ended;
  });
  for (const store::BattleHead& battle : settled) {
    if (battle.ratings && tell_rated_) tell_rated_(battle);
  }
}

void Archiver::put_back(store::BattleRecord older) {
  const auto found = changes_.find(older.head.id);
  if (found == changes_.end()) {
    const std::string id = older.head.id;
    changes_.emplace(id, std::move(older));
    return;
  }
  store::BattleRecord& newer = found->second;
  if (older.head.outcome.over()) {
    if (newer.head.outcome.over()) --unsaved_results_;
    newer = std::move(older);
    return;
  }
  if (newer.is_progress && !older.is_progress) {
    const store::BattleHead progress = std::exchange(newer.head, older.head);
    std::tie(newer.head.epoch, newer.head.seq, newer.head.undos, newer.head.plies) =
        std::tie(progress.epoch, progress.seq, progress.undos, progress.plies);
    newer.is_progress = false;
  }
  if (newer.first_ply() <= older.first_ply()) return;
  older.snapshots.resize(newer.first_ply() - older.first_ply());
  newer.snapshots.insert(newer.snapshots.begin(), older.snapshots.begin(), older.snapshots.end());
}

}  // namespace qiguan::archive
