#include "server/rooms/downtime_ledger.hpp"

#include <algorithm>
#include <utility>

namespace qiguan::rooms {
namespace {

// Delays up to these are charged to the player.
constexpr Ms kMaxChargedWriteMs = 250;
constexpr Ms kMaxChargedHeartbeatMs = 500;
constexpr int kCreditsPerBatch = 20;

}  // namespace

Ms DowntimeLedger::Credit::owed_ms() const {
  return std::max<Ms>(0, ledger_.total_ms() - granted_up_to_ms_);
}

void DowntimeLedger::Credit::clear() {
  granted_up_to_ms_ = ledger_.total_ms();
  is_due_ = false;
}

void DowntimeLedger::Credit::note_turn_stored(const std::string& room_id, Ms took_ms) {
  if (took_ms <= kMaxChargedWriteMs) return;
  granted_up_to_ms_ = ledger_.total_ms() - took_ms;
  ledger_.persist_soon({room_id});
}

DowntimeLedger::DowntimeLedger(Loop& loop, Clock& clock, store::LiveStore& live)
    : loop_(loop), clock_(clock), live_(live), stalls_(clock), at_last_heartbeat_{clock.now_ms()} {}

Ms DowntimeLedger::total_ms() {
  return stalls_.total_ms() + past_store_delays_ms_ + current_store_delay_ms();
}

// A forwarded move counts from when it arrives, which is late if the store hangs for a while.
Ms DowntimeLedger::current_store_delay_ms() {
  const Ms waited = heartbeat_ && heartbeat_->has_peers ? clock_.now_ms() - heartbeat_->sent_at : 0;
  return waited > kMaxChargedHeartbeatMs && stalled_since_heartbeat_ms() == 0 ? waited : 0;
}

// The rooms' stored times include new downtime until their credits are stored, which starts after the next
// heartbeat.
Ms DowntimeLedger::alive_at() {
  return persisting_ || total_ms() > at_last_heartbeat_.total_ms ? stored_alive_at() : clock_.now_ms();
}

void DowntimeLedger::on_heartbeat_sent(Ms carried_alive_at, bool has_peers) {
  const Reading reading{carried_alive_at, total_ms(), stalls_.total_ms()};
  heartbeat_ = PendingHeartbeat{reading, clock_.now_ms(), has_peers};
}

void DowntimeLedger::on_heartbeat_answered(bool renewed) {
  past_store_delays_ms_ += current_store_delay_ms();
  if (renewed) at_last_heartbeat_ = heartbeat_->reading;
  heartbeat_.reset();
}

bool DowntimeLedger::take_new_downtime() {
  const Ms total = total_ms();
  return std::exchange(total_taken_ms_, total) < total;
}

void DowntimeLedger::persist_soon(const std::vector<std::string>& room_ids) {
  to_persist_.insert(room_ids.begin(), room_ids.end());
  if (!std::exchange(persisting_, true)) spawn(loop_, persist_downtime_credits());
}

// No faster than the store takes them, or they would cause the next stall.
Task<> DowntimeLedger::persist_downtime_credits() {
  while (!to_persist_.empty()) {
    int count = 0;
    const std::set<std::string> room_ids = std::exchange(to_persist_, {});
    for (const std::string& room_id : room_ids) {
      persist_(room_id);
      if (++count % kCreditsPerBatch == 0) co_await store::if_possible(wait_for_writes());
    }
    co_await store::if_possible(wait_for_writes());
  }
  persisting_ = false;
}

// The store answers in order, so any request will do.
Task<> DowntimeLedger::wait_for_writes() {
  co_await live_.seat_of("");
}

}  // namespace qiguan::rooms
