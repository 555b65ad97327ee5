#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/page.hpp"
#include "server/net/connection.hpp"

namespace qiguan::lobby {

// Who watches which room. Watching belongs to a connection, but counts are of users.
class Gallery {
 public:
  // A crowd that comes and goes is announced at most this often.
  static constexpr Ms kAnnounceEveryMs = 500;

  explicit Gallery(Clock& clock);
  void on_count_changed(std::function<void(const std::string& room_id)> announce) {
    announce_ = std::move(announce);
  }

  // Moves the connection from the room that it watched, if any.
  void add(net::Connection& connection, const std::string& user_id, const std::string& room_id);
  void remove(const net::Connection& connection);
  void remove_user(const std::string& room_id, const std::string& user_id);
  void close(const std::string& room_id);

  // Empty if the connection watches none.
  std::string room_watched_by(const net::Connection& connection) const;
  std::size_t count(const std::string& room_id) const;
  // User ids.
  Page<std::string> watchers(const std::string& room_id, const PageRequest& page) const;
  bool is_watching(const std::string& room_id, const std::string& user_id) const;
  std::vector<std::string> watched_rooms() const;

  // To all watchers, or to those whom `gets_it` picks.
  void send(const std::string& room_id, const net::Frame& frame,
            const std::function<bool(const std::string& user_id)>& gets_it = nullptr) const;

 private:
  struct Place {
    std::string room_id;
    std::string user_id;
  };
  using Crowd = std::map<std::string, std::vector<net::Connection*>>;  // by user

  const Crowd& crowd_of(const std::string& room_id) const;
  void count_changed(const std::string& room_id);

  std::unordered_map<std::string, Crowd> crowds_;  // by room
  std::unordered_map<const net::Connection*, Place> places_;
  std::unordered_set<std::string> unannounced_;
  std::function<void(const std::string&)> announce_;
  Alarm next_announcement_;
};

}  // namespace qiguan::lobby
