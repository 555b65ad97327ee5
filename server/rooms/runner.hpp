#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "server/base/clock.hpp"
#include "server/base/refusal.hpp"
#include "server/rooms/commands.hpp"
#include "server/rooms/events.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::rooms {

// The one owner of a room. It takes a command at a time through decide, store, apply and publish, and makes
// the commands that deadlines and presence call for.
class Runner : public std::enable_shared_from_this<Runner> {
 public:
  static constexpr std::size_t kMaxQueued = 1024;

  // What a runner needs from its node.
  class Host : public Observer {
   public:
    virtual bool is_paused() const = 0;
    // How long in all this process has stood still, as when its machine was suspended.
    virtual Ms stalled_ms() = 0;
    virtual bool is_online(const std::string& user_id) const = 0;
    virtual void on_store_failure() = 0;
    virtual void on_fenced() = 0;
  };
  struct Node {
    Host& host;
    Clock& clock;
    store::LiveStore& live;
    Policy policy;
    std::int64_t number = 0;
  };
  // Called with a Refusal, Unavailable or nothing, after the command's events are out and before any others.
  using Done = std::function<void(std::exception_ptr)>;

  Runner(const Node& node, Room room);

  const Room& room() const { return room_; }
  // Whether nothing of it is stored or on its way there.
  bool is_unborn() const { return room_.seq == 0 && !commit_; }

  void submit(Command command, Done done);
  // Looks again at presence, deadlines and whether the node is paused.
  void wake();
  // Goes on after a time in which nobody could play, and writes the whole room to the store.
  void end_pause(Ms paused_at);
  const std::optional<Ms>& paused_at() const { return paused_at_; }

 private:
  struct Job {
    Command command;
    Ms arrived_at = 0;
    Done done;
  };
  // Decided, but not yet known to be stored. After a failure it is sent again, so a room never forks.
  struct Commit {
    Events events;
    Ms at = 0;
    Done done;
    bool in_flight = false;
    bool store_is_behind = false;
  };

  std::optional<Job> next_job();
  void run(Job job);
  store::RoomWrite write_for(const Commit& commit) const;
  void send();
  void on_written(store::WriteResult result);
  void publish();
  void refuse_queued(const std::exception_ptr& why);

  const Node& node_;
  Room room_;
  std::list<Job> queue_;
  std::optional<Commit> commit_;
  std::optional<Ms> paused_at_;
  Ms stalls_forgiven_ms_;
  bool busy_ = false;  // callbacks may call back in
  bool closed_ = false;
  Alarm deadline_;
};

Refusal no_such_room();

}  // namespace qiguan::rooms
