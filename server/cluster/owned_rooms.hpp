#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include "server/cluster/remote_presence.hpp"
#include "server/cluster/seat_index.hpp"
#include "server/rooms/rooms.hpp"
#include "server/rooms/runner.hpp"

namespace qiguan::cluster {

// The rooms that this node runs. They pause with the live store, so that downtime is charged to nobody.
class OwnedRooms final : private rooms::Runner::Host, private Membership::Listener {
 public:
  struct Options {
    rooms::Policy policy;
    std::function<bool(const std::string& user_id)> is_here;
    std::function<void(const rooms::Room&, const rooms::Event&)> on_event;
    // For a room that has been shown here, and may go on elsewhere.
    std::function<void(const rooms::Room&)> on_given_up;
  };

  OwnedRooms(Loop& loop, Clock& clock, store::LiveStore& live, Bus& bus, Membership& membership,
             Options options);
  void on_seats_taken(std::function<void(const rooms::Room&)> drop) { drop_unseatable_ = std::move(drop); }

  std::size_t size() const { return runners_.size(); }
  bool contains(const std::string& room_id) const { return runners_.contains(room_id); }
  // Null until this node has stored the room.
  rooms::RoomView view(const std::string& room_id) const;
  void for_each(const std::function<void(const rooms::Room&)>& visit) const;
  const std::string* seat_of(const std::string& user_id) const { return seats_.room_of(user_id); }
  const rooms::Policy& policy() const { return node_.policy; }
  bool is_running() const { return !paused_at_; }
  Ms time_in(const rooms::Room& room) const;

  // These throw NotTaken for a room that is paused or not here.
  Task<rooms::RoomView> open(std::string room_id, Terms terms, rooms::Action seating);
  Task<rooms::RoomView> submit(const std::string& room_id, const rooms::Command& command);

  void take_up(rooms::Recovered recovered);
  void give_up(const std::string& room_id);
  void on_presence_changed(const std::string& user_id);

 private:
  using RunnerPtr = std::shared_ptr<rooms::Runner>;

  void on_event(const rooms::Room& room, const rooms::Event& event) override;
  rooms::Runner::RunState run_state() const override { return run_state_; }
  std::optional<bool> is_online(const std::string& user_id) override {
    return remote_presence_.is_online(user_id);
  }
  std::string encode(const rooms::News& news) const override;
  void on_store_failure() override { membership_.report_failure(); }
  void on_lost(const rooms::Room& room, rooms::Runner::Loss loss) override;

  void on_outage(Ms since) override;
  void on_expelled() override;
  void on_return(bool lost_data) override;
  void on_settled() override;
  void on_cluster_status(const store::ClusterStatus& status) override;

  Task<rooms::RoomView> catch_up(std::string room_id, rooms::Command command);
  const RunnerPtr& runner_of(const std::string& room_id) const;
  static Task<rooms::RoomView> run(RunnerPtr runner, rooms::Command command);
  std::vector<RunnerPtr> all_runners() const;
  RunnerPtr remove(const std::string& room_id);
  void wake_room_of(const std::string& user_id);
  void end_pause(rooms::Runner::RunState next);

  Bus& bus_;
  Membership& membership_;
  Options options_;
  rooms::Runner::Node node_;
  RemotePresence remote_presence_;
  std::function<void(const rooms::Room&)> drop_unseatable_;
  boost::unordered_flat_map<std::string, RunnerPtr> runners_;
  SeatIndex seats_;
  rooms::Runner::RunState run_state_ = rooms::Runner::RunState::paused;
  std::optional<Ms> paused_at_;
  bool must_restore_ = false;
};

}  // namespace qiguan::cluster
