#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/delivery/fanout_scheduler.hpp"
#include "server/delivery/presence.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::delivery {

// The users who watch a room, on whichever node.
std::string watcher_roster(const std::string& room_id);

// Who watches which room from this node, and how many do from others. Watching belongs to a connection, but
// counts are of users.
class Watchers final : public rooms::Listener {
 public:
  // A crowd that comes and goes is announced at most this often, and a large one less often still.
  static constexpr Ms kAnnounceEveryMs = 500;
  static constexpr std::size_t kAnnouncementsAMs = 2;

  Watchers(Loop& loop, Clock& clock, store::LiveStore& live, cluster::Bus& bus,
           const cluster::Membership& membership, cluster::Roster& roster, const rooms::Rooms& rooms,
           Presence& presence);
  void on_count_changed(std::function<void(const rooms::Room&)> announce) { announce_ = std::move(announce); }
  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  void on_resync(const rooms::Room& room) override;

  // Moves the connection from the room that it watched, if any.
  void add(net::Connection& connection, const std::string& user_id, const std::string& room_id,
           Detail detail);
  void remove(const net::Connection& connection);
  void remove_user(const std::string& room_id, const std::string& user_id);
  void close(const std::string& room_id);

  // With those on other nodes, as of the last recount.
  std::size_t count(const std::string& room_id) const;
  // Does its best: without the live store the counts stay as they are.
  Task<> recount(std::vector<std::string> room_ids);
  Task<> recount(const std::string& room_id) { return recount(std::vector{room_id}); }

  // The rest is about this node alone.

  // Empty if the connection watches none.
  std::string room_watched_by(const net::Connection& connection) const;
  std::vector<std::string> users_in(const std::string& room_id) const;
  bool is_watched(const std::string& room_id) const { return audiences_.contains(room_id); }
  bool is_watching(const std::string& room_id, const std::string& user_id) const;
  std::vector<std::string> watched_rooms() const;
  // To all watchers, or to those whom `gets_it` picks; a few now, and the rest over the next turns of the
  // loop.
  void send(const std::string& room_id, const net::Frame& frame, FanoutQueue::Filter gets_it = nullptr);
  // Likewise an event that has a form for each detail. `encode` is asked only for those that someone wants.
  void send_forms(const std::string& room_id, const std::function<net::Frame(Detail)>& encode);
  // So that what this connection is sent next follows all of that.
  void send_now_to(const net::Connection& connection);

 private:
  using Tabs = std::unordered_map<std::string, std::vector<net::Connection*>>;  // by user
  struct Audience {
    Tabs tabs;
    std::shared_ptr<FanoutQueue> queue = std::make_shared<FanoutQueue>();
    Ms quiet_until = 0;  // no count is announced before
  };
  struct Place {
    std::string room_id;
    FanoutQueue::Place in_queue;
  };

  const Tabs& tabs_in(const std::string& room_id) const;
  bool may_announce(const std::string& room_id);
  void note_watched_room(const std::string& user_id);
  void note_change(const std::string& room_id);
  void mark(std::set<std::string>& room_ids, const std::string& room_id);
  Task<> announce();
  void review();

  Loop& loop_;
  const Clock& clock_;
  store::LiveStore& live_;
  cluster::Bus& bus_;
  const cluster::Membership& membership_;
  cluster::Roster& roster_;
  const rooms::Rooms& rooms_;
  Presence& presence_;
  boost::unordered_flat_map<std::string, std::shared_ptr<Audience>> audiences_;  // by room
  FanoutScheduler scheduler_;
  std::unordered_map<const net::Connection*, Place> places_;
  std::unordered_map<std::string, std::size_t> elsewhere_;  // by room, where there are any
  std::set<std::string> changed_here_;
  std::set<std::string> uncounted_;
  std::set<std::string> unannounced_;
  std::function<void(const rooms::Room&)> announce_;
  Alarm next_announcement_;
  Alarm next_review_;
};

}  // namespace qiguan::delivery
