#pragma once

#include <string>

#include "server/base/allowance.hpp"
#include "server/cluster/membership.hpp"

namespace qiguan::lobby {

// How often a user may chat, invite or report, and how much of that anyone has to receive. The allowances
// outlast connections, and hold across nodes. Each task says whether there was enough.
class Speech {
 public:
  Speech(const Clock& clock, store::LiveStore& live, const cluster::Membership& membership)
      : clock_(clock), live_(live), membership_(membership) {}

  Task<bool> take(std::string user_id, Rate rate);
  Task<bool> take_invite_to(const std::string& user_id);
  // For a chat message of that size. A player's allowance is their own, so no crowd can silence them.
  Task<bool> take_as_player(const std::string& user_id, std::size_t bytes);
  // A room's watchers share one, of which each gets a part.
  Task<bool> take_as_watcher(std::string user_id, std::string room_id, std::size_t bytes);

 private:
  struct ByteRate {
    std::int64_t burst = 0;
    std::int64_t per_second = 0;
  };

  Task<bool> take_bytes(std::string key, ByteRate limit, std::size_t bytes);
  bool take_here(const std::string& key, Rate rate);
  Task<bool> take_among_nodes(std::string key, std::int64_t amount, std::int64_t limit, Ms window_ms);

  const Clock& clock_;
  store::LiveStore& live_;
  const cluster::Membership& membership_;
  Allowances allowances_;
};

}  // namespace qiguan::lobby
