#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/base/user.hpp"
#include "server/net/connection.hpp"

namespace qiguan::lobby {

// The one door to a user's connections. A user is online while any of them is open.
class Presence {
 public:
  // All of a user's connections share the result, so that each sees a change of name.
  std::shared_ptr<User> add(const User& user, net::Connection& connection);
  void remove(const std::string& user_id, const net::Connection& connection);

  bool is_online(const std::string& user_id) const { return online_.contains(user_id); }
  void send(const std::string& user_id, const net::Frame& frame) const;

  // The room where an online user sits; empty for none.
  std::string room_of(const std::string& user_id) const;
  void set_room(const std::string& user_id, const std::string& room_id);

 private:
  struct Online {
    std::shared_ptr<User> user;
    std::vector<net::Connection*> connections;
    std::string room_id;
  };

  std::unordered_map<std::string, Online> online_;
};

}  // namespace qiguan::lobby
