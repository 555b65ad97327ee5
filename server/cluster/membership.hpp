#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "server/base/async_mutex.hpp"
#include "server/base/clock.hpp"
#include "server/cluster/bus.hpp"
#include "server/cluster/capabilities.hpp"
#include "server/cluster/peers.hpp"
#include "server/rooms/downtime_ledger.hpp"

namespace qiguan::cluster {

// In the cache, for a node that comes back only after the live store has restarted.
std::string expulsion_key(const std::string& node);

// This node's place in the cluster. It renews its lease with heartbeats, expels the nodes whose leases have
// lapsed, and tells its listeners of each change.
class Membership {
 public:
  //   starting <--> joining --> active <------- settling
  //                              |  ^            ^   |
  //                              v  | alone      |   |         any --> left
  //                           disconnected ------+   |
  //                                ^-----------------+
  //
  // docs/developers/cluster.md says what causes each step.
  enum class State : std::uint8_t {
    starting,      // it has no lease yet
    joining,       // it has one, and expels the nodes that are plainly dead
    active,        // rooms run, and the live store has all that the nodes hold
    disconnected,  // the live store is out of reach or no longer knows it, so its rooms pause
    settling,      // it is back, but other nodes may still be writing their part again
    left,          // for good
  };

  class Listener {
   public:
    virtual ~Listener() = default;
    // The node is disconnected, or has left.
    virtual void on_outage(Ms /*since*/) {}
    // While disconnected: others have taken this node for dead, and it starts afresh under a new name.
    virtual void on_expelled() {}
    // It has a lease again, and has missed messages. If data was lost, all it holds must be written again.
    virtual void on_return(bool /*lost_data*/) {}
    // After a return, once the others have had the time to write their part again too.
    virtual void on_settled() {}
    // That node is gone, and this one saw its lease lapse.
    virtual void on_lapsed(const std::string& /*node*/) {}
    virtual void on_departure(const std::string& /*node*/) {}
    // After each heartbeat.
    virtual void on_cluster_status(const store::ClusterStatus& /*status*/) {}
  };

  // Listeners are told in this order, and those of one rank in the order in which they were added.
  enum class Rank : std::uint8_t {
    roster,           // writes who is online here before anything reads it
    remote_presence,  // asks where the players are before their rooms want to know
    owned_rooms,      // pause or resume before anything sends them a command
    mirrors,          // by now include the rooms that were given up
    forwarder,        // has the others send their commands again, which the rooms can now take
    room_adopter,     // its requests follow the rooms' own writes to the store
    recovery_audit,   // works through the adopter
    isolation_detector,
    features,  // find the cluster's parts up to date
  };

  Membership(Loop& loop, Clock& clock, store::LiveStore& live, Bus& bus, Ms lease_ms);
  void add_listener(Listener& listener, Rank rank = Rank::features) { listeners_.emplace(rank, &listener); }
  // Adds to the built-in capabilities. Call it before join().
  void announce(std::string capability) { capabilities_.insert(std::move(capability)); }

  // Done once it has joined, and has expelled the nodes that are plainly dead. Throws Unavailable.
  Task<> join();
  // For good, leaving its rooms to the others. Throws Unavailable.
  Task<> leave();
  // For a write whose outcome is unknown.
  void report_failure();
  // For one that it has heard of by other means, which the live store may forget.
  void report_expulsion(std::string node) { known_expelled_ = std::move(node); }

  const std::string& node() const { return bus_.node(); }
  Ms lease_ms() const { return lease_ms_; }
  State state() const { return state_; }
  bool is_settled() const { return state_ == State::joining || state_ == State::active; }
  bool is_up() const { return is_settled() || state_ == State::settling; }
  bool has_left() const { return state_ == State::left; }
  bool is_alone() const { return peers_.empty() && state_ != State::settling; }
  bool had_peers() const { return outage_.had_peers; }
  bool has_peer(const std::string& node) const { return peers_.all().contains(node); }
  // Whether every running node, this one too, has the capability, as of the last heartbeat.
  bool all_understand(std::string_view capability) const;
  // The oldest node, for jobs that one should do.
  const std::string& leader() const;
  // As measured through the store; good for showing clocks, never for judging them.
  std::optional<Ms> time_on(const std::string& peer) const;
  rooms::DowntimeLedger& downtime() { return downtime_; }

 private:
  // The present one, or the last.
  struct Outage {
    Ms since = 0;
    bool had_peers = false;
    bool lost_data = false;
  };

  template <class Call, class... Arguments>
  void notify(Call call, const Arguments&... arguments);
  Ms heartbeat_interval_ms() const;
  Ms retry_interval_ms() const;
  void publish_change();
  void refresh_soon(Ms delay_ms);
  Task<> refresh_and_schedule();
  Task<> refresh();
  Task<store::ClusterStatus> send_heartbeat(bool joins);
  Task<store::ClusterStatus> rejoin(store::ClusterStatus status);
  Task<bool> was_taken_for_dead(const store::ClusterStatus& status);
  void observe(const store::ClusterStatus& status);
  Task<bool> expel_lapsed();
  void disconnect(Ms since);
  void begin_outage(State next, Ms since);
  void end_outage();
  void settle();

  Loop& loop_;
  Clock& clock_;
  store::LiveStore& live_;
  Bus& bus_;
  Ms lease_ms_;
  State state_ = State::starting;
  Outage outage_;
  std::multimap<Rank, Listener*> listeners_;
  Capabilities capabilities_ = built_in_capabilities();
  Peers peers_;
  rooms::DowntimeLedger downtime_;
  std::string known_expelled_;
  std::string logged_failure_;
  std::string generation_;
  std::int64_t beats_ = 0;
  Ms clock_lead_ms_ = 0;
  Ms observed_at_ = 0;
  Ms peers_awaited_until_ = 0;
  bool refresh_requested_ = false;  // while one was under way
  AsyncMutex heartbeat_mutex_;
  Alarm next_refresh_;
  Alarm settling_ends_;
};

}  // namespace qiguan::cluster
