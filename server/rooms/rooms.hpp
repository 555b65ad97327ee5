#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/task.hpp"
#include "server/rooms/runner.hpp"

namespace qiguan::rooms {

// Read it before the next co_await: by then the room may have moved on.
using RoomView = std::shared_ptr<const Room>;

// The one door to all rooms: a command goes in, and events and the room come out. Every way in is a task, so
// callers do not depend on where a room's owner runs. Tasks throw Refusal or Unavailable.
class Rooms final : private Runner::Host {
 public:
  struct Options {
    Policy policy;
    std::int64_t node = 0;
    std::size_t max_rooms = 0;
    Ms pulse_ms = kSecondMs;  // how often "alive at" is stored
    std::function<bool(const std::string& user_id)> is_online;
    std::function<void()> on_superseded;
  };
  struct Recovered {
    Room room;
    Ms alive_at = 0;  // when its former owner last ran
  };

  Rooms(Loop& loop, Clock& clock, store::LiveStore& live, Options options);

  void add_observer(Observer& observer) { observers_.push_back(&observer); }
  // Takes up the rooms of an earlier run, and is done when they are stored as this node's.
  Task<> start(std::vector<Recovered> recovered);
  // Stops all clocks for good, and stores the moment.
  Task<> stop();

  // `seating` is a Join or a SeatPair.
  Task<RoomView> open(std::string room_id, Terms terms, Action seating);
  Task<RoomView> submit(std::string room_id, Command command);
  // These never wait behind commands. find() gives null where look() throws.
  Task<RoomView> find(std::string room_id);
  Task<RoomView> look(std::string room_id);
  Task<std::optional<std::string>> seat_of(std::string user_id);
  void on_presence_changed(const std::string& user_id);

  const Policy& policy() const { return node_.policy; }
  bool is_full() const { return runners_.size() >= options_.max_rooms; }
  // The time that a room's clocks show, which stands still in a pause.
  Ms time_in(const Room& room) const;
  // While the live store is down, clocks stand still and commands are refused.
  bool is_paused() const override { return paused_at_.has_value(); }

 private:
  void on_event(const Room& room, const Event& event) override;
  bool is_online(const std::string& user_id) const override { return options_.is_online(user_id); }
  Ms stalled_ms() override;
  void on_store_failure() override;
  void on_fenced() override;

  static Task<RoomView> run(std::shared_ptr<Runner> runner, Command command);
  std::vector<std::shared_ptr<Runner>> all_runners() const;
  Task<> pulse();
  void pause(Ms since);
  Task<> resume();

  Loop& loop_;
  Options options_;
  Runner::Node node_;
  std::vector<Observer*> observers_;
  std::unordered_map<std::string, std::shared_ptr<Runner>> runners_;
  std::unordered_map<std::string, std::string> seats_;  // user to room, for the rooms in runners_
  Ms alive_at_ = 0;
  std::optional<Ms> paused_at_;
  bool stopped_ = false;
  Alarm next_pulse_;
  Ms awake_at_;
  Ms stalled_ms_ = 0;
  Alarm stay_awake_;
};

}  // namespace qiguan::rooms
