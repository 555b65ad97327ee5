#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/game/outcome.hpp"
#include "server/base/time.hpp"
#include "server/base/user.hpp"
#include "server/rooms/battle.hpp"
#include "server/rooms/room.hpp"

namespace qiguan::rooms {

struct Seated {
  static constexpr std::string_view kWireName = "Seated";
  int seat = 0;
  User user;
  bool arranged = false;
  Origin origin = Origin::casual;  // any other becomes the room's
  bool quick = false;
  std::optional<Fixture> fixture;
};
struct UserChanged {
  static constexpr std::string_view kWireName = "UserChanged";
  int seat = 0;
  User user;
};
struct Unseated {
  static constexpr std::string_view kWireName = "Unseated";
  int seat = 0;
  std::string user_id;
  bool kicked = false;
  Ms banned_ms = 0;
};
struct Readied {
  static constexpr std::string_view kWireName = "Readied";
  int seat = 0;
  bool ready = true;
};
struct PresenceChanged {
  static constexpr std::string_view kWireName = "PresenceChanged";
  int seat = 0;
  bool online = true;
};
struct Started {
  static constexpr std::string_view kWireName = "Started";
  std::string battle_id;
  std::optional<Ms> date;  // by the wall clock; the runner fills it in
};
struct Moved {
  static constexpr std::string_view kWireName = "Moved";
  std::string move;
  Ms total_left_ms = 0;  // the mover's
  Ms lag_ms = 0;
  Ms refunded_ms = 0;
  std::string uncovered;  // the letters that chance added to the move; not for everyone's eyes
};
struct Offered {
  static constexpr std::string_view kWireName = "Offered";
  Offer offer;
};
struct OfferClosed {
  static constexpr std::string_view kWireName = "OfferClosed";
  enum class How : std::uint8_t { accepted = 0, declined = 1, expired = 2 };
  std::string offer_id;
  How how = How::expired;
};
struct Undone {
  static constexpr std::string_view kWireName = "Undone";
  int plies = 1;
};
struct FlagFell {
  static constexpr std::string_view kWireName = "FlagFell";
};
struct Ended {
  static constexpr std::string_view kWireName = "Ended";
  game::Outcome outcome;
  bool by_admin = false;
  std::optional<Ms> date;  // as that of Started
};
struct ResultShown {
  static constexpr std::string_view kWireName = "ResultShown";
};
struct MuteChanged {
  static constexpr std::string_view kWireName = "MuteChanged";
  std::string user_id;  // empty for all watchers
  bool muted = true;
  bool by_admin = false;
};
struct WatcherKicked {
  static constexpr std::string_view kWireName = "WatcherKicked";
  std::string user_id;
  Ms banned_ms = 0;
};
struct GuestRightsChanged {
  static constexpr std::string_view kWireName = "GuestRightsChanged";
  GuestRights rights;
};
struct PauseChanged {
  static constexpr std::string_view kWireName = "PauseChanged";
  bool paused = true;
};
struct TimeAdded {
  static constexpr std::string_view kWireName = "TimeAdded";
  int seat = 0;
  Ms ms = 0;
};
// The room goes on after a time in which nobody could play: an outage, a stall or a change of owner.
struct Resumed {
  static constexpr std::string_view kWireName = "Resumed";
  Ms gap_ms = 0;
  bool by_new_owner = false;
};
// The last event of a room.
struct Closed {
  static constexpr std::string_view kWireName = "Closed";
  enum class Why : std::uint8_t { idle = 0, empty = 1, admin = 2 };
  Why why = Why::empty;
};

using Event = std::variant<Seated, UserChanged, Unseated, Readied, PresenceChanged, Started, Moved, Offered,
                           OfferClosed, Undone, FlagFell, Ended, ResultShown, MuteChanged, WatcherKicked,
                           GuestRightsChanged, Resumed, Closed, PauseChanged, TimeAdded>;
using Events = std::vector<Event>;

// Makes an event that decide() gave part of the room, and raises its seq by one. It logs an error if the room
// then breaks an invariant.
void apply(Room& room, const Event& event, Ms at);

// Hears of each event once it is stored and applied.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void on_event(const Room& room, const Event& event) = 0;
  // In place of events that this node has missed, or from before it held the room: the listener should take
  // the room as it finds it. Never called for a listener on the owner alone.
  virtual void on_resync(const Room& /*room*/) {}
};

}  // namespace qiguan::rooms
