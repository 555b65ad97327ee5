#pragma once

#include <cstdint>
#include <forward_list>
#include <functional>
#include <memory>
#include <string>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/base/account.hpp"
#include "server/base/allowance.hpp"
#include "server/cluster/roster.hpp"
#include "server/net/connection.hpp"

namespace qiguan::delivery {

// It may be what ends its connection's login, so the closing waits for its reply.
struct SequentialRequest {
  bool running = false;
  bool login_ended = false;
};

// A connection that is logged in. The references are into its session, which removes the link before it ends.
struct Link {
  net::Connection* connection;
  const std::string& token_hash;
  const std::string& address;
  SequentialRequest& request;
};

// A user who is online. All their connections share it.
struct OnlineUser {
  Account account;
  std::forward_list<Link> links;
  std::string room_id;          // where they sit; empty for nowhere
  std::string watched_room_id;  // one of them, if they watch several
  Allowance requests;
  Allowance input;
};

// The users who are connected to this node, and the one door to their connections here. It keeps the roster
// that Online reads.
class Presence {
 public:
  explicit Presence(cluster::Roster& roster);

  // Hears of each user whose last connection here has closed, or is being closed.
  void on_offline(std::function<void(const std::string& user_id)> tell) { tell_offline_ = std::move(tell); }

  std::shared_ptr<OnlineUser> add(const Account& account, Link link);
  void remove(const std::string& user_id, const net::Connection& connection);
  void update(const Account& account);
  // Closes the user's connections that their account no longer allows, and says whether any stays.
  bool enforce(const std::string& user_id, Ms now_ms) const;
  void set_room(const std::string& user_id, const std::string& room_id);
  // Unless they are known to sit elsewhere by now.
  void leave_room(const std::string& user_id, const std::string& room_id);
  void set_watched_room(const std::string& user_id, const std::string& room_id);

  // Null for one who is not connected here.
  const OnlineUser* find(const std::string& user_id) const;
  bool is_here(const std::string& user_id) const { return users_.contains(user_id); }
  void for_each(const std::function<void(const OnlineUser&)>& visit) const;

  void send(const std::string& user_id, const net::Frame& frame) const;
  static void send(const OnlineUser& online_user, const net::Frame& frame);
  // To reconnect, which may bring them to another node.
  void send_everyone_away() const;

 private:
  void share(const OnlineUser& online_user);

  cluster::Roster& roster_;
  std::function<void(const std::string&)> tell_offline_;
  boost::unordered_flat_map<std::string, std::shared_ptr<OnlineUser>> users_;
};

}  // namespace qiguan::delivery
