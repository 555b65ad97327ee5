#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/cluster_status.hpp"

namespace qiguan::cluster {

// The other nodes as this one last saw them, and the failure detector. A lease has lapsed once its count of
// heartbeats was seen to stand still for its length, so no two clocks are ever compared.
class Peers {
 public:
  struct Peer {
    store::Member last_seen;
    Ms silent_ms = 0;
    Ms unsubscribed_ms = 0;

    bool has_lapsed() const;
  };
  using ByName = std::map<std::string, Peer>;

  // `watched_ms` is the time since the last update; nothing after an outage, which restarts all counts. Gives
  // the peers that are gone.
  ByName update(const std::vector<store::Member>& members, const std::string& own_name,
                std::optional<Ms> watched_ms);

  const ByName& all() const { return peers_; }
  bool empty() const { return peers_.empty(); }
  // Those that may well be dead, so that it pays to look again soon.
  bool has_suspects() const;
  bool all_understand(std::string_view capability) const;

  // After a loss of data, each peer is awaited until it has joined again.
  void await_all() { awaited_.insert(peers_.begin(), peers_.end()); }
  bool awaits_any() const { return !awaited_.empty(); }
  void stop_awaiting() { awaited_.clear(); }

 private:
  ByName peers_;
  ByName awaited_;
};

}  // namespace qiguan::cluster
