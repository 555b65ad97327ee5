#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "server/cluster/bus.hpp"
#include "server/cluster/membership.hpp"
#include "server/delivery/fanout_scheduler.hpp"

namespace qiguan::delivery {

// Named groups of connections that follow the same thing, such as a shared board, on any node. Nothing is
// stored, so a message between nodes is lost while the live store is down.
class Channels {
 public:
  static constexpr std::size_t kMaxPerConnection = 256;

  Channels(Loop& loop, store::LiveStore& live, cluster::Bus& bus, const cluster::Membership& membership);

  // The connection is a member at once, and gets what other nodes publish once the task is done. Throws
  // Refusal past the limit.
  Task<> join(net::Connection& connection, const std::string& user_id, const std::string& name);
  void leave(const net::Connection& connection, const std::string& name);
  // Those whose names start so.
  void leave_all(const net::Connection& connection, std::string_view prefix = {});

  void publish(const std::string& name, const std::string& message);

  // The rest is about this node alone.

  // As join(), for a channel to which only this node sends.
  void join_here(net::Connection& connection, const std::string& user_id, const std::string& name);
  void send_here(const std::string& name, const net::Frame& frame, FanoutQueue::Filter gets_it = nullptr);
  bool has_members_here(const std::string& name) const { return channels_.contains(name); }
  std::size_t count_members_here(const std::string& name) const;
  bool is_member(const net::Connection& connection, const std::string& name) const;
  // So that what this connection is sent next follows all that was sent to its channels.
  void send_now_to(const net::Connection& connection);

 private:
  struct Channel {
    std::shared_ptr<FanoutQueue> queue = std::make_shared<FanoutQueue>();
    std::size_t members = 0;
  };
  using Places = std::map<std::string, FanoutQueue::Place, std::less<>>;  // by channel

  Task<> catch_up();

  store::LiveStore& live_;
  cluster::Bus& bus_;
  const cluster::Membership& membership_;
  FanoutScheduler scheduler_;
  std::unordered_map<std::string, Channel> channels_;
  std::unordered_map<const net::Connection*, Places> places_;
};

}  // namespace qiguan::delivery
