#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/stall_watch.hpp"
#include "server/base/turnstile.hpp"
#include "server/cluster/bus.hpp"

namespace qiguan::cluster {

// In the cache, for a node that comes back only after the live store has restarted.
std::string expulsion_key(const std::string& node);

// This node's lease, and what it knows of the others. A lease is a count of beats in the live store. It has
// lapsed once a node has watched it stand still for its span, so no two clocks are ever compared.
class Membership {
 public:
  // Told in the order in which they were added.
  class Listener {
   public:
    virtual ~Listener() = default;
    // The live store is out of reach, or no longer knows this node.
    virtual void on_outage(Ms /*since*/) {}
    // During an outage: others have taken this node for dead, and it starts afresh under a new name.
    virtual void on_expelled() {}
    // Messages have been missed. If data was lost, all that this node holds must be written again.
    virtual void on_return(bool /*lost_data*/) {}
    // After a return, once the others have had the time to write their part again too.
    virtual void on_settled() {}
    // This node has expelled that one.
    virtual void on_lapsed(const std::string& /*node*/) {}
    virtual void on_departure(const std::string& /*node*/) {}
    virtual void on_census(const store::Census& /*census*/) {}
  };

  Membership(Loop& loop, Clock& clock, store::LiveStore& live, Bus& bus, Ms lease_ms);
  void add_listener(Listener& listener) { listeners_.push_back(&listener); }

  // Done once it has joined, and has expelled the nodes that are plainly dead. Throws Unavailable.
  Task<> join();
  // For good, leaving its rooms to the others. Throws Unavailable.
  Task<> leave();
  // For a write whose outcome is unknown.
  void report_failure();
  // For one that it has heard of by other means, which the live store may forget.
  void report_expulsion(std::string node) { known_expelled_ = std::move(node); }
  // While rooms have yet to store a refund, "alive at" stands still, so that a next owner would make it.
  void hold_mark(bool held) { mark_is_held_ = held; }

  const std::string& node() const { return bus_.node(); }
  Ms lease_ms() const { return lease_ms_; }
  bool is_up() const { return !down_since_; }
  bool is_settled() const { return is_up() && !settling_.is_set(); }
  bool has_left() const { return left_; }
  bool is_alone() const { return peers_.empty() && !settling_.is_set(); }
  bool had_peers() const { return had_peers_; }
  bool has_peer(const std::string& node) const { return peers_.contains(node); }
  // The oldest node, for jobs that one should do.
  const std::string& leader() const;
  // As measured through the store; good for showing clocks, never for judging them.
  std::optional<Ms> time_on(const std::string& peer) const;
  // How long in all this process stood still, or other nodes' commands were held up in the store.
  Ms stalled_ms();

 private:
  struct Peer {
    store::Member last_seen;
    Ms silent_ms = 0;
    Ms deaf_ms = 0;
  };

  Ms pulse_ms() const;
  Ms running_until();
  Ms held_up_now_ms();
  bool is_suspect(const Peer& peer) const;
  bool has_suspects() const;
  bool has_lapsed(const Peer& peer) const;
  Task<bool> was_given_up(const store::Census& census);
  void nudge();
  void pulse_soon(Ms delay_ms);
  Task<> pulse_and_plan();
  Task<> pulse();
  Task<store::Census> beat(bool joins);
  Task<store::Census> rejoin(store::Census census);
  void observe(const store::Census& census);
  Task<bool> expel_lapsed();
  void go_down(Ms since);
  void come_up();
  void settle();

  Loop& loop_;
  Clock& clock_;
  store::LiveStore& live_;
  Bus& bus_;
  Ms lease_ms_;
  std::vector<Listener*> listeners_;
  std::map<std::string, Peer> peers_;
  std::set<std::string> awaited_;  // peers from before a loss of data that have yet to come back
  std::string known_expelled_;
  std::string outage_cause_;  // the last that was logged
  std::string generation_;
  std::int64_t beats_ = 0;
  Ms clock_lead_ms_ = 0;
  Ms alive_at_;  // the last mark that was stored
  Ms observed_at_ = 0;
  Ms awaited_until_ = 0;
  Ms stalled_by_last_beat_ms_ = 0;
  Ms stood_still_by_last_beat_ms_ = 0;
  std::optional<Ms> beat_sent_at_;
  Ms held_up_ms_ = 0;  // by the beats before that one
  std::optional<Ms> down_since_;
  bool joined_ = false;
  bool lost_data_ = false;  // since it was last up
  bool had_peers_ = false;  // when it went down
  bool wants_pulse_ = false;
  bool mark_is_held_ = false;
  bool left_ = false;
  StallWatch stalls_;
  Turnstile one_pulse_;
  Alarm next_pulse_;
  Alarm settling_;
};

}  // namespace qiguan::cluster
