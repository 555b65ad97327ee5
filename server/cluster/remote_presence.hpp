#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/cluster/membership.hpp"

namespace qiguan::cluster {

// Whether the players in this node's rooms are connected, here or to another node. That node says when it
// changes, but the message can be lost, so the roster is asked again now and then.
class RemotePresence final : private Membership::Listener {
 public:
  struct Options {
    std::function<bool(const std::string& user_id)> is_here;
    std::function<void(const std::string& user_id)> on_answer;
  };

  RemotePresence(Loop& loop, Clock& clock, store::LiveStore& live, Membership& membership, Options options);

  // Nothing until the roster has answered.
  std::optional<bool> is_online(const std::string& user_id);
  void forget(const std::string& user_id) { elsewhere_.erase(user_id); }
  // Throws Unavailable.
  Task<> refresh(std::vector<std::string> user_ids);

 private:
  void on_settled() override { ask_all(); }
  void on_departure(const std::string&) override { ask_all(); }
  void ask_all();
  void ask_gathered();

  Loop& loop_;
  store::LiveStore& live_;
  Membership& membership_;
  Options options_;
  std::unordered_map<std::string, std::optional<bool>> elsewhere_;  // for those who are not here
  std::vector<std::string> gathered_;
  Alarm next_round_;
};

}  // namespace qiguan::cluster
