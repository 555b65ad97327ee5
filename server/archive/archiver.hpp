#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/archive/batch.hpp"
#include "server/archive/battle_table.hpp"
#include "server/base/async_mutex.hpp"
#include "server/base/clock.hpp"
#include "server/rooms/events.hpp"
#include "server/store/database.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::archive {

// Copies battles to the database in batches, behind play. While the database is down it keeps the changes. So
// it does with a battle that the database rejects, which is tried again now and then while the others go on.
class Archiver final : public rooms::Listener {
 public:
  static constexpr Ms kDelayMs = 400;
  // Past this many, ended battles wait in the live store's backlog alone.
  static constexpr std::size_t kMaxEndedInMemory = 10000;

  Archiver(Loop& loop, Clock& clock, store::Database& database, store::LiveStore& live);

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void add(BattleRecord record);
  // For results that a node which is gone may not have saved.
  void read_backlog();
  // See rpc::Registry.
  using Announce = std::function<void(const BattleHead&)>;
  void on_settled(Settle settle) { settlers_.push_back(std::move(settle)); }
  void after_settled(Announce announce) { announcers_.push_back(std::move(announce)); }

  // Whether the battle has ended, though the database may not say so even after a flush.
  bool has_unsaved_result(const std::string& battle_id) const;

  // Saves all changes so far, and the backlog, but for rejected battles. Throws Unavailable.
  Task<> flush();
  // So that a user's latest battle is counted by the time that anyone looks, on whichever node it ended.
  Task<> flush_results_of(std::string user_id);

 private:
  struct Rejection {
    Ms since = 0;
    Ms retry_at = 0;
    bool has_ended = false;
  };

  BattleRecord& changes_of(const rooms::Room& room);
  BattleRecord& progress_of(const rooms::Room& room);
  void flush_soon();
  Task<> flush_and_retry();
  Task<> save_changes();
  Task<> save_backlog();
  Task<> save(std::span<const BattleRecord> records);
  void note_rejection(const BattleHead& battle, const std::string& cause);
  void put_back(BattleRecord older);

  Loop& loop_;
  const Clock& clock_;
  store::Database& database_;
  store::LiveStore& live_;
  std::unordered_map<std::string, BattleRecord> changes_;  // by battle
  std::vector<std::string> saved_results_;                 // still to be taken off the backlog
  std::unordered_map<std::string, Rejection> rejected_;    // by battle
  std::vector<Settle> settlers_;
  std::vector<Announce> announcers_;
  std::size_t unsaved_results_ = 0;
  bool backlog_unread_ = true;
  bool flush_planned_ = false;
  bool failing_ = false;
  AsyncMutex flush_mutex_;
  Alarm next_flush_;
};

}  // namespace qiguan::archive
