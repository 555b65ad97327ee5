#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "server/base/clock.hpp"
#include "server/base/refusal.hpp"
#include "server/rooms/change_budget.hpp"
#include "server/rooms/commands.hpp"
#include "server/rooms/downtime_ledger.hpp"
#include "server/rooms/events.hpp"
#include "server/store/live_store.hpp"

namespace qiguan::rooms {

// A room of which the live store may have lost something skips this many seqs, which takes it past any that
// clients saw.
inline constexpr std::int64_t kSeqJump = 1'000'000;

// The command was not looked at, so it can safely be given again.
struct NotTaken : Unavailable {
  using Unavailable::Unavailable;
};

// A room on its way to a new owner.
struct Recovered {
  Room room;
  std::int64_t epoch = 0;  // the new owner's
  Ms alive_at = 0;         // when its former owner last ran
  bool doubtful = false;   // the live store has lost data, so its seats may have been taken meanwhile
};

// One write's events, for the nodes that follow the room.
struct News {
  static constexpr std::string_view kWireName = "News";
  std::string room_id;
  std::int64_t former_epoch = 0;
  std::int64_t epoch = 0;
  std::int64_t former_seq = 0;
  Ms at = 0;
  Events events;
};

// The one owner of a room. It takes a command at a time through decide, store, apply and publish, and makes
// the commands that deadlines and presence call for.
class Runner : public std::enable_shared_from_this<Runner> {
 public:
  static constexpr std::size_t kMaxQueued = 1024;

  // While restoring, a room is written back to the store but does nothing else.
  enum class RunState : std::uint8_t { paused, restoring, running };
  enum class Loss : std::uint8_t { newer_owner, seats_taken };

  // What a runner needs from its node.
  class Host : public Listener {
   public:
    virtual RunState run_state() const = 0;
    // Nothing while that is being found out; the runner is woken when it has been.
    virtual std::optional<bool> is_online(const std::string& user_id) = 0;
    virtual std::string encode(const News& news) const = 0;
    virtual void on_store_failure() = 0;
    // The runner has retired.
    virtual void on_lost(const Room& room, Loss loss) = 0;
  };
  struct Node {
    Host& host;
    Clock& clock;
    store::LiveStore& live;
    DowntimeLedger& downtime;
    Policy policy;
  };
  // Called with a Refusal, Unavailable or nothing, after the command's events are out and before any others.
  using Done = std::function<void(std::exception_ptr)>;

  // For a new room, which names this node as its owner.
  Runner(const Node& node, Room room);
  Runner(const Node& node, Recovered recovered);

  const Room& room() const { return room_; }
  // Whether nothing of it is stored or on its way there.
  bool is_unstored() const { return room_.seq == 0 && !commit_; }
  // Whether room() is as this node has stored it.
  bool is_established() const { return room_.seq > 0 && !takeover_; }
  // The time that its clocks show while they stand still.
  std::optional<Ms> frozen_at() const;

  void submit(Command command, Done done);
  // Looks again at presence, deadlines and the node's run state.
  void wake();
  // Puts the time that the turn has lost to the server back on its clock.
  void persist_downtime_credit();
  // Goes on after a time in which nobody could play, and writes the whole room to the store.
  void end_pause(Ms paused_at);
  // Does nothing more, as the room is no longer this node's.
  void retire();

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
    bool was_in_doubt = false;
  };
  struct Takeover {
    std::int64_t epoch = 0;
    bool doubtful = false;
  };

  Ms downtime_credit_ms() const;
  std::optional<Job> next_job();
  std::optional<Command> change_of_presence();
  std::optional<Command> postponed_update();
  bool can_afford(const std::string& user_id, const Event& event);
  bool admit(Job& job, const Event& first);
  void run(Job job);
  store::RoomWrite write_for(const Commit& commit) const;
  void send();
  void on_written(store::WriteResult result);
  void on_seat_taken();
  void publish();
  void refuse_queued(const std::exception_ptr& why);

  const Node& node_;
  Room room_;
  std::list<Job> queue_;
  std::optional<Commit> commit_;
  std::optional<Takeover> takeover_;  // until its first write
  std::optional<Ms> paused_at_;
  DowntimeLedger::Credit credit_;
  ChangeBudget budget_;
  std::vector<User> postponed_users_;  // new names and avatars that wait for the budget
  bool busy_ = false;                  // callbacks may call back in
  bool closed_ = false;
  bool retired_ = false;
  bool just_resumed_ = false;
  Alarm deadline_;
};

}  // namespace qiguan::rooms
