#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/cluster/membership.hpp"

namespace qiguan::cluster {

// The users who are connected, each with an entry from every node that they are connected to.
inline constexpr const char* kOnlineRoster = "online";

// Keeps this node's entries in the live store's rosters, where they end with the node. A change takes effect
// before any read that is started after it.
class Roster final : private Membership::Listener {
 public:
  Roster(Loop& loop, store::LiveStore& live, Membership& membership);

  // After an outage this node's entries are dropped, and each of these puts its own again.
  void on_rewrite(std::function<void()> put_all) { rewriters_.push_back(std::move(put_all)); }

  void put(std::string roster, std::string key, std::string value);
  void drop(std::string roster, std::string key);

 private:
  void on_return(bool lost_data) override;
  Task<> confirm(Task<> change);

  Loop& loop_;
  store::LiveStore& live_;
  Membership& membership_;
  std::vector<std::function<void()>> rewriters_;
};

}  // namespace qiguan::cluster
