#include "server/cluster/peers.hpp"

#include <algorithm>
#include <utility>

#include "server/cluster/capabilities.hpp"

namespace qiguan::cluster {

bool Peers::Peer::has_lapsed() const {
  // A node that has stopped listening has most likely died, and is given only the time to connect again.
  constexpr Ms kTimeToReconnectMs = 400;
  return silent_ms >= last_seen.lease_ms || unsubscribed_ms >= kTimeToReconnectMs;
}

Peers::ByName Peers::update(const std::vector<store::Member>& members, const std::string& own_name,
                            std::optional<Ms> watched_ms) {
  ByName before = std::exchange(peers_, {});
  for (const store::Member& member : members) {
    if (member.node == own_name) continue;
    if (member.current) awaited_.erase(member.node);
    Peer& peer = peers_[member.node] = Peer{member};
    const auto known = before.extract(member.node);
    if (!known || !watched_ms || known.mapped().last_seen.beats != member.beats) continue;
    peer.silent_ms = known.mapped().silent_ms + *watched_ms;
    if (member.current && !member.listening && !known.mapped().last_seen.listening)
      peer.unsubscribed_ms = known.mapped().unsubscribed_ms + *watched_ms;
  }
  return before;
}

bool Peers::has_suspects() const {
  return std::ranges::any_of(peers_, [](const auto& entry) {
    return !entry.second.last_seen.listening || !entry.second.last_seen.current;
  });
}

bool Peers::all_understand(std::string_view capability) const {
  const auto understands = [capability](const auto& entry) {
    return decode_capabilities(entry.second.last_seen.capabilities).contains(capability);
  };
  return std::ranges::all_of(peers_, understands) && std::ranges::all_of(awaited_, understands);
}

}  // namespace qiguan::cluster
