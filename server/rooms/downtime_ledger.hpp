#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/stall_watch.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::rooms {

// Keeps the time that the server loses off the players' clocks. It measures this node's downtime, knows what
// each room is owed of it, has those credits stored, and until they are holds back the "alive at" time up to
// which a next owner would charge.
class DowntimeLedger {
 public:
  // What the running turn of one room is owed.
  class Credit {
   public:
    explicit Credit(DowntimeLedger& ledger) : ledger_(ledger), granted_up_to_ms_(ledger.total_ms()) {}

    Ms owed_ms() const;
    // Whether it should be stored now, rather than with the next move.
    bool is_due() const { return is_due_; }
    void make_due() { is_due_ = true; }
    // It has been granted, or a new turn begins.
    void clear();
    // A turn whose start was slow to store begins anew when its player is told of it.
    void note_turn_stored(const std::string& room_id, Ms took_ms);

   private:
    DowntimeLedger& ledger_;
    Ms granted_up_to_ms_;  // of the ledger's total
    bool is_due_ = false;
  };

  DowntimeLedger(Loop& loop, Clock& clock, store::LiveStore& live);

  // `persist` makes a room's credit due, and wakes the room.
  void on_credit_due(std::function<void(const std::string& room_id)> persist) {
    persist_ = std::move(persist);
  }
  // Whether the total has grown since the last call, so that every room is owed something.
  bool take_new_downtime();
  void persist_soon(const std::vector<std::string>& room_ids);

  // How long in all this process stood still, or other nodes' commands were held up in the store.
  Ms total_ms();
  Ms stalled_since_heartbeat_ms() { return stalls_.total_ms() - at_last_heartbeat_.stalled_ms; }
  // Up to when the rooms' stored clocks have really run: as of now, and as the store knows it.
  Ms alive_at();
  Ms stored_alive_at() const { return at_last_heartbeat_.alive_at; }

  // One heartbeat at a time. It doubles as the probe of the store's delay.
  void on_heartbeat_sent(Ms carried_alive_at, bool has_peers);
  void on_heartbeat_answered(bool renewed);
  void on_heartbeat_failed() { heartbeat_.reset(); }
  // The rooms are credited with an outage as they resume.
  void on_outage_over() { at_last_heartbeat_.alive_at = clock_.now_ms(); }

 private:
  struct Reading {
    Ms alive_at = 0;
    Ms total_ms = 0;
    Ms stalled_ms = 0;
  };
  struct PendingHeartbeat {
    Reading reading;
    Ms sent_at = 0;
    bool has_peers = false;
  };

  Ms current_store_delay_ms();
  Task<> persist_downtime_credits();
  Task<> wait_for_writes();

  Loop& loop_;
  const Clock& clock_;
  store::LiveStore& live_;
  StallWatch stalls_;
  std::function<void(const std::string&)> persist_;
  Reading at_last_heartbeat_;  // the last that renewed the lease
  std::optional<PendingHeartbeat> heartbeat_;
  Ms past_store_delays_ms_ = 0;
  Ms total_taken_ms_ = 0;
  std::set<std::string> to_persist_;  // room ids
  bool persisting_ = false;
};

}  // namespace qiguan::rooms
