#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "server/cluster/forwarder.hpp"
#include "server/cluster/mirrors.hpp"

namespace qiguan::cluster {

// The rooms of all nodes behind one interface: a command runs here or is forwarded, and events come from this
// node's runner or from its copy of the room.
class SharedRooms final : public rooms::Rooms {
 public:
  struct Options {
    rooms::Policy policy;
    std::size_t max_rooms = 0;
    std::function<bool(const std::string& user_id)> is_here;
    std::function<bool(const std::string& room_id)> is_watched_here;
  };

  SharedRooms(Loop& loop, Clock& clock, store::LiveStore& live, Bus& bus, Membership& membership,
              Options options);

  OwnedRooms& owned() { return owned_; }
  std::size_t mirror_count() const { return mirrors_.size(); }
  // While rooms that the live store lost may yet come back.
  void set_recovering(bool recovering) { recovering_ = recovering; }

  void listen_on_owner(rooms::Listener& listener) override { owner_listeners_.push_back(&listener); }
  void listen_on_every_node(rooms::Listener& listener) override { node_listeners_.push_back(&listener); }
  void on_missed_leave(MissedLeave tell) override { tell_missed_leave_ = std::move(tell); }
  Task<rooms::RoomView> open(std::string room_id, Terms terms, rooms::Action seating) override;
  Task<rooms::RoomView> submit(std::string room_id, rooms::Command command) override;
  Task<rooms::RoomView> find(std::string room_id) override;
  Task<rooms::RoomView> follow(std::string room_id) override;
  Task<std::vector<rooms::RoomView>> find_all(std::vector<std::string> room_ids) override;
  rooms::RoomView held(const std::string& room_id) const override;
  Task<std::optional<std::string>> seat_of(std::string user_id) override;
  void on_presence_changed(const std::string& user_id) override;
  const rooms::Policy& policy() const override { return owned_.policy(); }
  bool is_full() const override { return owned_.size() >= options_.max_rooms; }
  Ms time_in(const rooms::Room& room) const override;
  bool is_paused() const override { return !owned_.is_running(); }

 private:
  bool is_store_whole() const { return membership_.is_settled() && !recovering_; }
  void require_understood(const std::vector<std::string>& capabilities) const;
  bool has_members(const rooms::Room& room) const;
  Task<> wait_to_try_again(std::string room_id);
  bool has_waited_enough(Ms since) const;
  Task<rooms::RoomView> send_to_owner(const std::string& room_id, const rooms::Command& command, bool reload);
  Task<> report_presence(std::string room_id);
  void on_owned_event(const rooms::Room& room, const rooms::Event& event);
  void tell_node_listeners(const rooms::Room& room, const rooms::Event& event);
  void resync(const rooms::Room* before, const rooms::Room& room);
  void wake_waiters_of(const std::string& room_id);
  void tell_of_lost_seats(const rooms::Room* before, const rooms::Room& room);

  Loop& loop_;
  Clock& clock_;
  store::LiveStore& live_;
  Membership& membership_;
  Options options_;
  std::vector<rooms::Listener*> owner_listeners_;
  std::vector<rooms::Listener*> node_listeners_;
  MissedLeave tell_missed_leave_ = [](const rooms::Room&, const std::string&) {};
  bool recovering_ = false;
  std::multimap<std::string, Alarm*> waiting_;  // by the room that they wait for, if any
  OwnedRooms owned_;
  Mirrors mirrors_;
  Forwarder forwarder_;
};

}  // namespace qiguan::cluster
