#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/base/refusal.hpp"
#include "server/base/task.hpp"
#include "server/rooms/commands.hpp"
#include "server/rooms/events.hpp"

namespace qiguan::rooms {

// Read it before the next co_await: by then the room may have moved on.
using RoomView = std::shared_ptr<const Room>;

// The one interface to all rooms, whichever node owns them: a command goes in, and events and the room come
// out. Tasks throw Refusal or Unavailable.
class Rooms {
 public:
  virtual ~Rooms() = default;

  // Hears of each event on the room's owner alone.
  virtual void listen_on_owner(Listener& listener) = 0;
  // Hears on every node that holds the room.
  virtual void listen_on_every_node(Listener& listener) = 0;
  // For a player whose leaving this node has missed.
  using MissedLeave = std::function<void(const Room&, const std::string& user_id)>;
  virtual void on_missed_leave(MissedLeave tell) = 0;

  // `seating` is a Join or a SeatPair.
  virtual Task<RoomView> open(std::string room_id, Terms terms, Action seating) = 0;
  virtual Task<RoomView> submit(std::string room_id, Command command) = 0;

  // These never wait behind commands. Null for no such room.
  virtual Task<RoomView> find(std::string room_id) = 0;
  // Also makes this node hold the room, for as long as a member is connected here.
  virtual Task<RoomView> follow(std::string room_id) = 0;
  // Throws where find() gives null.
  Task<RoomView> look(std::string room_id);
  // Those that exist and can be read, in the order asked for.
  virtual Task<std::vector<RoomView>> find_all(std::vector<std::string> room_ids) = 0;
  // Null unless this node owns or follows the room.
  virtual RoomView held(const std::string& room_id) const = 0;

  virtual Task<std::optional<std::string>> seat_of(std::string user_id) = 0;
  virtual void on_presence_changed(const std::string& user_id) = 0;

  virtual const Policy& policy() const = 0;
  virtual bool is_full() const = 0;
  // What the time is on the clock of the room's owner. It stands still in a pause.
  virtual Ms time_in(const Room& room) const = 0;
  // While the live store is down, clocks stand still and commands are refused.
  virtual bool is_paused() const = 0;
};

Refusal no_such_room();

}  // namespace qiguan::rooms
