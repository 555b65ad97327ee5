#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/cluster/membership.hpp"
#include "server/cluster/seat_index.hpp"
#include "server/rooms/rooms.hpp"
#include "server/rooms/runner.hpp"

namespace qiguan::cluster {

// Throws Unavailable for one that can't be read.
rooms::Room room_from(const store::StoredRoom& stored);

// Copies of other nodes' rooms that have members here. A copy is read from the store, and then takes the news
// that each write publishes. News can be lost, and in a game of turns no later event shows that, so copies
// are also compared with the store after each outage and once a lease.
class Mirrors final : private Membership::Listener {
 public:
  struct Options {
    std::function<void(const rooms::Room&, const rooms::Event&)> on_event;
    // `before` is null for a room that is new here.
    std::function<void(const rooms::Room* before, const rooms::Room&)> on_replaced;
    std::function<bool(const rooms::Room&)> has_members;
    // Whether a room that the store lacks has closed, rather than being lost for now.
    std::function<bool()> is_store_whole;
  };

  Mirrors(Loop& loop, Clock& clock, store::LiveStore& live, Bus& bus, Membership& membership,
          Options options);

  std::size_t size() const { return mirrors_.size(); }
  // Null where there is no copy.
  rooms::RoomView view(const std::string& room_id) const;
  const std::string* seat_of(const std::string& user_id) const { return seats_.room_of(user_id); }

  // Makes a copy, or brings it up to date with the store. Throws Unavailable.
  Task<> load(std::string room_id);
  // So that the next sweep spares it.
  void touch(const std::string& room_id);
  // Starts from a room that this node has owned until now.
  void keep(const rooms::Room& room);
  // Gives the copy up, if there is one.
  rooms::RoomView take(const std::string& room_id);

 private:
  struct Mirror {
    std::shared_ptr<rooms::Room> room;                       // null until it has been read
    std::vector<std::pair<std::string, rooms::News>> early;  // with its sender; kept while it is being read
    int loads = 0;
    bool used = true;
  };

  void on_return(bool lost_data) override;
  void on_settled() override { on_return(false); }
  Mirror& add(const std::string& room_id);
  void receive(const rooms::News& news, const std::string& from);
  bool apply_if_next(Mirror& mirror, const rooms::News& news, const std::string& from);
  Task<> read(std::string room_id);
  void adopt_state(Mirror& mirror, rooms::Room room, std::int64_t epoch_before_read);
  void finish_load(const std::string& room_id);
  void sweep();
  Task<> compare(std::vector<std::string> room_ids);

  Loop& loop_;
  store::LiveStore& live_;
  Membership& membership_;
  Options options_;
  std::unordered_map<std::string, Mirror> mirrors_;
  SeatIndex seats_;
  Alarm next_sweep_;
};

}  // namespace qiguan::cluster
