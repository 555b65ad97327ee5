#include "server/cluster/membership.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/base/delay.hpp"
#include "server/base/random.hpp"

namespace qiguan::cluster {
namespace {

constexpr const char* kNudge = "Nudge";  // the members have changed
constexpr Ms kRetryMs = 100;
constexpr Ms kSlowestBeatMs = 500;
// A node that has stopped listening has most likely died, and is given only the time to connect again.
constexpr Ms kTimeToReconnectMs = 400;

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
      alive_at_(clock.now_ms()),
      down_since_(alive_at_),
      stalls_(clock),
      one_pulse_(loop),
      next_pulse_(clock, [this] { spawn(loop_, pulse_and_plan()); }),
      settling_(clock, [this] { settle(); }) {
  bus.on(kNudge, [this](const std::string&, std::string_view) { pulse_soon(0); });
}

Task<> Membership::join() {
  co_await pulse();
  while (has_suspects()) {
    co_await delay(clock_, std::min(kRetryMs, pulse_ms()));
    co_await pulse();
  }
  joined_ = true;
  next_pulse_.set_in(pulse_ms());
}

Task<> Membership::leave() {
  left_ = true;
  next_pulse_.cancel();
  go_down(running_until());
  const Turnstile::Pass pass = co_await one_pulse_.enter();
  co_await beat(false);
  co_await live_.expel(node(), store::kLastSeq);
  nudge();
}

void Membership::report_failure() {
  if (!is_up()) return;
  spdlog::error("A write to the live store failed; battles pause.");
  go_down(alive_at_);
  pulse_soon(std::min(kRetryMs, pulse_ms()) / 4);
}

const std::string& Membership::leader() const {
  return peers_.empty() ? node() : std::min(node(), peers_.begin()->first);
}

std::optional<Ms> Membership::time_on(const std::string& peer) const {
  const auto found = peers_.find(peer);
  if (found == peers_.end()) return std::nullopt;
  return clock_.now_ms() - clock_lead_ms_ + found->second.last_seen.clock_lead_ms;
}

Ms Membership::pulse_ms() const {
  return std::min(lease_ms_ / 6, kSecondMs);
}

Ms Membership::stalled_ms() {
  return stalls_.total_ms() + held_up_ms_ + held_up_now_ms();
}

// A forwarded move counts from when it arrives, which is late if the store hangs for a while.
Ms Membership::held_up_now_ms() {
  const Ms waited = beat_sent_at_ && !peers_.empty() ? clock_.now_ms() - *beat_sent_at_ : 0;
  const Ms stood_still = stalls_.total_ms() - stood_still_by_last_beat_ms_;
  return waited > kSlowestBeatMs && stood_still == 0 ? waited : 0;
}

// The rooms' stored times include a stall until they have been written again, which follows the next beat.
Ms Membership::running_until() {
  return mark_is_held_ || stalled_ms() > stalled_by_last_beat_ms_ ? alive_at_ : clock_.now_ms();
}

bool Membership::is_suspect(const Peer& peer) const {
  return !peer.last_seen.listening || !peer.last_seen.current;
}

bool Membership::has_suspects() const {
  return std::ranges::any_of(peers_, [this](const auto& entry) { return is_suspect(entry.second); });
}

bool Membership::has_lapsed(const Peer& peer) const {
  return !live_.is_shared() || peer.silent_ms >= peer.last_seen.lease_ms ||
         peer.deaf_ms >= kTimeToReconnectMs;
}

void Membership::nudge() {
  bus_.publish(kHallChannel, kNudge, "");
}

void Membership::pulse_soon(Ms delay_ms) {
  wants_pulse_ = true;
  if (next_pulse_.is_set()) next_pulse_.set_in(delay_ms);
}

Task<> Membership::pulse_and_plan() {
  wants_pulse_ = false;
  try {
    co_await pulse();
  } catch (const std::exception& error) {
    if (std::exchange(outage_cause_, error.what()) != error.what())
      spdlog::error("The live store is down; battles pause. {}", error.what());
    go_down(alive_at_);
  }
  const bool hurry = !is_up() || has_suspects() || wants_pulse_;
  if (!left_) next_pulse_.set_in(hurry ? std::min(kRetryMs, pulse_ms()) : pulse_ms());
}

Task<> Membership::pulse() {
  const Turnstile::Pass pass = co_await one_pulse_.enter();
  for (bool again = !left_; again;) {
    store::Census census = co_await beat(false);
    if (left_) co_return;
    if (census.reconnected && is_up())
      spdlog::warn("A connection to the live store was lost and made again.");
    if (census.reconnected) go_down(alive_at_);
    if (!census.renewed) census = co_await rejoin(std::move(census));
    if (left_) co_return;
    observe(census);
    if (!is_up()) come_up();
    for (Listener* listener : listeners_) listener->on_census(census);
    again = co_await expel_lapsed();
  }
}

Task<store::Census> Membership::beat(bool joins) {
  // A pause that a crash cuts short is still a pause.
  const Ms mark = down_since_ ? *down_since_ : running_until();
  const Ms stalled = stalled_ms();
  const Ms stood_still = stalls_.total_ms();
  store::Beat beat{node(), generation_, beats_, joins, mark, clock_.now_ms(), lease_ms_};
  beat_sent_at_ = beat.now;
  store::Census census;
  try {
    census = co_await live_.renew(std::move(beat));
  } catch (const Unavailable&) {
    beat_sent_at_.reset();
    throw;
  }
  held_up_ms_ += held_up_now_ms();
  beat_sent_at_.reset();
  if (census.renewed) {
    alive_at_ = mark;
    stalled_by_last_beat_ms_ = stalled;
    stood_still_by_last_beat_ms_ = stood_still;
  }
  co_return census;
}

// A store that has lost data may have forgotten whom it expelled. So a node also takes itself for expelled if
// it stood still for a lease, or comes so late that others may have brought its battles back from the
// database.
Task<bool> Membership::was_given_up(const store::Census& census) {
  if (!lost_data_ || known_expelled_ == node()) co_return true;
  if (std::ranges::count(census.members, node(), &store::Member::node) == 0) {
    const std::optional<std::string> noted = co_await live_.cache_find(expulsion_key(node()));
    if (noted) co_return true;
  }
  const bool others = had_peers_ || std::ranges::any_of(census.members, [this](const store::Member& member) {
                        return member.node != node() && member.current;
                      });
  const bool stood_still = stalls_.total_ms() - stood_still_by_last_beat_ms_ + pulse_ms() >= lease_ms_;
  co_return others && (stood_still || census.generation_age_ms >= lease_ms_);
}

Task<store::Census> Membership::rejoin(store::Census census) {
  go_down(running_until());
  const bool is_new = generation_.empty();
  if (census.generation != generation_ && !is_new) {
    spdlog::warn("The live store may have lost data.");
    lost_data_ = true;
    for (const auto& [name, peer] : peers_) awaited_.insert(name);
  }
  generation_ = census.generation;
  beats_ = 0;
  bool given_up = false;
  if (!is_new) given_up = co_await was_given_up(census);
  if (given_up) {
    spdlog::warn("This node was taken for dead; its rooms go on elsewhere, and it joins again.");
    const std::string former_name = node();
    bus_.rename(new_id(clock_.now_ms()));
    for (Listener* listener : listeners_) listener->on_expelled();
    co_await live_.subscriptions().catch_up();
    co_await live_.expel(former_name, store::kLastSeq);
  }
  census = co_await beat(true);
  if (!census.renewed) throw Unavailable("it lost data again");
  nudge();
  co_return census;
}

void Membership::observe(const store::Census& census) {
  // Time in which this node could not look does not count against the others.
  const Ms watched_ms = is_up() ? std::min(clock_.now_ms() - observed_at_, 2 * pulse_ms()) : 0;
  observed_at_ = clock_.now_ms();
  std::map<std::string, Peer> before = std::exchange(peers_, {});
  for (const store::Member& member : census.members) {
    if (member.node == node()) {
      beats_ = member.beats;
      clock_lead_ms_ = member.clock_lead_ms;
      continue;
    }
    if (member.current) awaited_.erase(member.node);
    Peer& peer = peers_[member.node] = Peer{member};
    const auto known = before.extract(member.node);
    if (!known || !is_up() || known.mapped().last_seen.beats != member.beats) continue;
    peer.silent_ms = known.mapped().silent_ms + watched_ms;
    const bool still_deaf = member.current && !member.listening && !known.mapped().last_seen.listening;
    if (still_deaf) peer.deaf_ms = known.mapped().deaf_ms + watched_ms;
  }
  for (const auto& [gone, peer] : before) {
    for (Listener* listener : listeners_) {
      if (live_.is_shared() && has_lapsed(peer)) listener->on_lapsed(gone);
      listener->on_departure(gone);
    }
  }
}

Task<bool> Membership::expel_lapsed() {
  std::vector<store::Member> lapsed;
  for (const auto& [name, peer] : peers_) {
    if (has_lapsed(peer)) lapsed.push_back(peer.last_seen);
  }
  for (const store::Member& member : lapsed) {
    if (live_.is_shared()) {
      spdlog::warn("Node {} is gone; its rooms are taken over.", member.node);
      co_await live_.cache_put(expulsion_key(member.node), "", kHourMs);
    }
    co_await live_.expel(member.node, member.beats);
  }
  if (!lapsed.empty()) nudge();
  co_return !lapsed.empty() && !left_;
}

void Membership::go_down(Ms since) {
  if (!is_up()) return;
  had_peers_ = !is_alone();
  down_since_ = since;
  settling_.cancel();
  for (Listener* listener : listeners_) listener->on_outage(since);
}

void Membership::come_up() {
  if (joined_) spdlog::info("Battles go on.");
  down_since_.reset();
  outage_cause_.clear();
  alive_at_ = clock_.now_ms();
  const bool waits = joined_ && (had_peers_ || !peers_.empty());
  if (waits) settling_.set_in(2 * pulse_ms() + kRetryMs);
  awaited_until_ = clock_.now_ms() + lease_ms_;
  const bool lost_data = std::exchange(lost_data_, false);
  for (Listener* listener : listeners_) listener->on_return(lost_data);
  if (!waits) settle();
}

// A node that is late by less than a lease still has its rooms, and their seats, to write back.
void Membership::settle() {
  if (!awaited_.empty() && clock_.now_ms() < awaited_until_) return settling_.set_in(kRetryMs);
  awaited_.clear();
  for (Listener* listener : listeners_) listener->on_settled();
}

}  // namespace qiguan::cluster
