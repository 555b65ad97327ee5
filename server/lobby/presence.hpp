#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/base/allowance.hpp"
#include "server/cluster/roster.hpp"
#include "server/net/connection.hpp"
#include "server/store/account_table.hpp"

namespace qiguan::lobby {

// A connection that is logged in.
struct Link {
  net::Connection* connection = nullptr;
  std::string token_hash;
  std::string address;
};

// A user who is online. All their connections share it.
struct Visitor {
  store::Account account;
  std::vector<Link> links;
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

  std::shared_ptr<Visitor> add(const store::Account& account, Link link);
  void remove(const std::string& user_id, const net::Connection& connection);
  void update(const store::Account& account);
  // Closes the user's connections that their account no longer allows, and says whether any stays.
  bool enforce(const std::string& user_id, Ms now_ms) const;
  void set_room(const std::string& user_id, const std::string& room_id);
  // Unless they are known to sit elsewhere by now.
  void leave_room(const std::string& user_id, const std::string& room_id);
  void set_watched_room(const std::string& user_id, const std::string& room_id);

  // Null for one who is not connected here.
  const Visitor* find(const std::string& user_id) const;
  bool is_here(const std::string& user_id) const { return visitors_.contains(user_id); }
  // Those of open connections that end before that time.
  std::vector<store::Visit> tokens_ending(Ms before) const;
  void for_each(const std::function<void(const Visitor&)>& visit) const;

  void send(const std::string& user_id, const net::Frame& frame) const;
  // To reconnect, which may bring them to another node.
  void send_everyone_away() const;

 private:
  void share(const Visitor& visitor);

  cluster::Roster& roster_;
  boost::unordered_flat_map<std::string, std::shared_ptr<Visitor>> visitors_;
};

}  // namespace qiguan::lobby
