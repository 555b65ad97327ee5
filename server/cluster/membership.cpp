#include "server/cluster/membership.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/base/delay.hpp"
#include "server/base/random.hpp"

namespace qiguan::cluster {
namespace {

// Has no payload.
struct MembersChanged {
  static constexpr std::string_view kWireName = "Nudge";
};

constexpr Ms kRetryMs = 100;

}  // namespace

std::string expulsion_key(const std::string& node) {
  return "expelled:" + node;
}

Membership::Membership(Loop& loop, Clock& clock, store::LiveStore& live, Bus& bus, Ms lease_ms)
    : loop_(loop),
      clock_(clock),
      live_(live),
      bus_(bus),
      lease_ms_(lease_ms),
      outage_{clock.now_ms()},
      downtime_(loop, clock, live),
      heartbeat_mutex_(loop),
      next_refresh_(clock, [this] { spawn(loop_, refresh_and_schedule()); }),
      settling_ends_(clock, [this] { settle(); }) {
  bus.on(MembersChanged::kWireName, [this](const std::string&, std::string_view) { refresh_soon(0); });
}

template <class Call, class... Arguments>
void Membership::notify(Call call, const Arguments&... arguments) {
  for (const auto& [rank, listener] : listeners_) (listener->*call)(arguments...);
}

Task<> Membership::join() {
  co_await refresh();
  while (peers_.has_suspects()) {
    co_await delay(clock_, retry_interval_ms());
    co_await refresh();
  }
  if (state_ == State::joining) state_ = State::active;
  if (state_ == State::starting) state_ = State::disconnected;
  next_refresh_.set_in(heartbeat_interval_ms());
}

Task<> Membership::leave() {
  next_refresh_.cancel();
  if (is_up()) begin_outage(State::left, downtime_.alive_at());
  state_ = State::left;
  const AsyncMutex::Guard guard = co_await heartbeat_mutex_.lock();
  co_await send_heartbeat(false);
  co_await live_.expel(node(), store::kLastSeq);
  publish_change();
}

void Membership::report_failure() {
  if (!is_up()) return;
  spdlog::error("A write to the live store failed; battles pause.");
  disconnect(downtime_.stored_alive_at());
  refresh_soon(retry_interval_ms() / 4);
}

bool Membership::all_understand(std::string_view capability) const {
  return capabilities_.contains(capability) && peers_.all_understand(capability);
}

const std::string& Membership::leader() const {
  return peers_.empty() ? node() : std::min(node(), peers_.all().begin()->first);
}

std::optional<Ms> Membership::time_on(const std::string& peer) const {
  const auto found = peers_.all().find(peer);
  if (found == peers_.all().end()) return std::nullopt;
  return clock_.now_ms() - clock_lead_ms_ + found->second.last_seen.clock_lead_ms;
}

Ms Membership::heartbeat_interval_ms() const {
  return std::min(lease_ms_ / 6, kSecondMs);
}

Ms Membership::retry_interval_ms() const {
  return std::min(kRetryMs, heartbeat_interval_ms());
}

void Membership::publish_change() {
  bus_.publish(kBroadcastChannel, MembersChanged::kWireName, "");
}

void Membership::refresh_soon(Ms delay_ms) {
  refresh_requested_ = true;
  if (next_refresh_.is_set()) next_refresh_.set_in(delay_ms);
}

Task<> Membership::refresh_and_schedule() {
  refresh_requested_ = false;
  try {
    co_await refresh();
  } catch (const std::exception& error) {
    if (std::exchange(logged_failure_, error.what()) != error.what())
      spdlog::error("The live store is down; battles pause. {}", error.what());
    disconnect(downtime_.stored_alive_at());
  }
  const bool hurry = !is_up() || peers_.has_suspects() || refresh_requested_;
  if (!has_left()) next_refresh_.set_in(hurry ? retry_interval_ms() : heartbeat_interval_ms());
}

// Sends a heartbeat, and acts on the answer.
Task<> Membership::refresh() {
  const AsyncMutex::Guard guard = co_await heartbeat_mutex_.lock();
  for (bool again = !has_left(); again;) {
    store::ClusterStatus status = co_await send_heartbeat(false);
    if (has_left()) co_return;
    if (status.reconnected && is_up()) {
      spdlog::warn("A connection to the live store was lost and made again.");
      disconnect(downtime_.stored_alive_at());
    }
    if (!status.renewed) status = co_await rejoin(std::move(status));
    if (has_left()) co_return;
    observe(status);
    if (!is_up()) end_outage();
    notify(&Listener::on_cluster_status, status);
    again = co_await expel_lapsed();
  }
}

Task<store::ClusterStatus> Membership::send_heartbeat(bool joins) {
  // A pause that a crash cuts short is still a pause.
  const Ms alive_at = is_up() ? downtime_.alive_at() : outage_.since;
  store::Heartbeat heartbeat{node(), generation_, beats_, joins, alive_at, clock_.now_ms(), lease_ms_};
  heartbeat.capabilities = encode_capabilities(capabilities_);
  downtime_.on_heartbeat_sent(alive_at, !peers_.empty());
  store::ClusterStatus status;
  try {
    status = co_await live_.renew(std::move(heartbeat));
  } catch (const std::exception&) {
    downtime_.on_heartbeat_failed();
    throw;
  }
  downtime_.on_heartbeat_answered(status.renewed);
  co_return status;
}

// A store that has lost data may have forgotten whom it expelled. So a node also takes itself for expelled if
// it stood still for a lease, or comes so late that others may have brought its battles back from the
// database.
Task<bool> Membership::was_taken_for_dead(const store::ClusterStatus& status) {
  if (!outage_.lost_data || known_expelled_ == node()) co_return true;
  if (std::ranges::count(status.members, node(), &store::Member::node) == 0) {
    const std::optional<std::string> noted = co_await live_.cache_find(expulsion_key(node()));
    if (noted) co_return true;
  }
  const bool others = had_peers() || std::ranges::any_of(status.members, [this](const store::Member& member) {
                        return member.node != node() && member.current;
                      });
  const bool stood_still = downtime_.stalled_since_heartbeat_ms() + heartbeat_interval_ms() >= lease_ms_;
  co_return others && (stood_still || status.generation_age_ms >= lease_ms_);
}

Task<store::ClusterStatus> Membership::rejoin(store::ClusterStatus status) {
  disconnect(downtime_.alive_at());
  const bool is_new = generation_.empty();
  if (status.generation != generation_ && !is_new) {
    spdlog::warn("The live store may have lost data.");
    outage_.lost_data = true;
    peers_.await_all();
  }
  generation_ = status.generation;
  beats_ = 0;
  bool taken_for_dead = false;
  if (!is_new) taken_for_dead = co_await was_taken_for_dead(status);
  if (taken_for_dead) {
    spdlog::warn("This node was taken for dead; its rooms go on elsewhere, and it joins again.");
    const std::string former_name = node();
    bus_.rename(new_id(clock_.now_ms()));
    notify(&Listener::on_expelled);
    co_await live_.subscriptions().catch_up();
    co_await live_.expel(former_name, store::kLastSeq);
  }
  status = co_await send_heartbeat(true);
  if (!status.renewed) throw Unavailable("it lost data again");
  publish_change();
  co_return status;
}

void Membership::observe(const store::ClusterStatus& status) {
  // Time in which this node could not look does not count against the others.
  std::optional<Ms> watched_ms;
  if (is_up()) watched_ms = std::min(clock_.now_ms() - observed_at_, 2 * heartbeat_interval_ms());
  observed_at_ = clock_.now_ms();
  const auto own = std::ranges::find(status.members, node(), &store::Member::node);
  if (own != status.members.end()) {
    beats_ = own->beats;
    clock_lead_ms_ = own->clock_lead_ms;
  }
  for (const auto& [name, peer] : peers_.update(status.members, node(), watched_ms)) {
    for (const auto& [rank, listener] : listeners_) {
      if (live_.is_shared() && peer.has_lapsed()) listener->on_lapsed(name);
      listener->on_departure(name);
    }
  }
}

// Gives whether there were any. In a store that is not shared, any other node is this one's predecessor.
Task<bool> Membership::expel_lapsed() {
  std::vector<store::Member> lapsed;
  for (const auto& [name, peer] : peers_.all()) {
    if (!live_.is_shared() || peer.has_lapsed()) lapsed.push_back(peer.last_seen);
  }
  for (const store::Member& member : lapsed) {
    if (live_.is_shared()) {
      spdlog::warn("Node {} is gone; its rooms are taken over.", member.node);
      co_await live_.cache_put(expulsion_key(member.node), "", kHourMs);
    }
    co_await live_.expel(member.node, member.beats);
  }
  if (!lapsed.empty()) publish_change();
  co_return !lapsed.empty() && !has_left();
}

void Membership::disconnect(Ms since) {
  if (is_up()) begin_outage(state_ == State::joining ? State::starting : State::disconnected, since);
}

void Membership::begin_outage(State next, Ms since) {
  outage_ = {.since = since, .had_peers = !is_alone()};
  state_ = next;
  settling_ends_.cancel();
  notify(&Listener::on_outage, since);
}

void Membership::end_outage() {
  if (state_ == State::starting) {
    state_ = State::joining;
  } else {
    spdlog::info("Battles go on.");
    state_ = outage_.had_peers || !peers_.empty() ? State::settling : State::active;
  }
  logged_failure_.clear();
  downtime_.on_outage_over();
  if (state_ == State::settling) settling_ends_.set_in(2 * heartbeat_interval_ms() + kRetryMs);
  peers_awaited_until_ = clock_.now_ms() + lease_ms_;
  const bool lost_data = outage_.lost_data;
  notify(&Listener::on_return, lost_data);
  if (is_settled()) settle();
}

// A node that is late by less than a lease still has its rooms, and their seats, to write back.
void Membership::settle() {
  if (peers_.awaits_any() && clock_.now_ms() < peers_awaited_until_) {
    state_ = State::settling;
    return settling_ends_.set_in(kRetryMs);
  }
  peers_.stop_awaiting();
  if (state_ == State::settling) state_ = State::active;
  notify(&Listener::on_settled);
}

}  // namespace qiguan::cluster
