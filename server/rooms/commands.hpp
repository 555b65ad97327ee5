#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "server/base/time.hpp"
#include "server/base/user.hpp"
#include "server/rooms/battle.hpp"
#include "server/rooms/fixture.hpp"

namespace qiguan::rooms {

struct Join {
  static constexpr std::string_view kWireName = "Join";
  enum class Via : std::uint8_t { room_id = 0, quick_join = 1, queue = 2 };
  User user;
  int preferred_seat = 0;
  bool only_if_waiting = false;  // quick join wants an opponent, not an empty room
  Via via = Via::room_id;
};
// Fills a new room.
struct SeatPair {
  static constexpr std::string_view kWireName = "SeatPair";
  std::array<User, 2> users{User(), User()};  // spelled out, or g++ 12 crashes on counting the fields
  bool arranged = false;                      // by an admin; else they asked for a match, and are ready
  std::optional<Fixture> fixture;
};
struct AddBot {
  static constexpr std::string_view kWireName = "AddBot";
  User bot;
};
struct Leave {
  static constexpr std::string_view kWireName = "Leave";
  enum class When : std::uint8_t { always = 0, outside_battle = 1, lingering = 2 };
  When when = When::always;
};
struct SetReady {
  static constexpr std::string_view kWireName = "SetReady";
  bool ready = true;
};
struct Kick {
  static constexpr std::string_view kWireName = "Kick";
  std::string user_id;
};
struct Move {
  static constexpr std::string_view kWireName = "Move";
  std::size_t ply = 0;
  std::string move;
  std::optional<std::int64_t> after_seq;
  Ms lag_ms = 0;
  Ms downtime_credit_ms = 0;  // of the turn, lost to the server; the runner fills it in
};
struct Resign {
  static constexpr std::string_view kWireName = "Resign";
  std::optional<std::int64_t> after_seq;
};
struct MakeOffer {
  static constexpr std::string_view kWireName = "MakeOffer";
  OfferKind kind = OfferKind::draw;
  std::optional<std::int64_t> after_seq;
};
struct Answer {
  static constexpr std::string_view kWireName = "Answer";
  std::string offer_id;
  bool accept = false;
};

struct Mute {
  static constexpr std::string_view kWireName = "Mute";
  std::string user_id;  // empty for all watchers
  bool muted = true;
};
struct KickWatcher {
  static constexpr std::string_view kWireName = "KickWatcher";
  std::string user_id;
};
struct SetGuestRights {
  static constexpr std::string_view kWireName = "SetGuestRights";
  GuestRights rights;
};
struct Abort {
  static constexpr std::string_view kWireName = "Abort";
  bool closes_table = false;  // one with no battle running, rather than ending a battle
};

// These come from a tournament.
struct SetPaused {
  static constexpr std::string_view kWireName = "SetPaused";
  bool paused = true;
};
struct AddTime {
  static constexpr std::string_view kWireName = "AddTime";
  int seat = 0;
  Ms ms = 0;
};
// Ends the battle unless it is over, even one that has yet to start.
struct Adjudicate {
  static constexpr std::string_view kWireName = "Adjudicate";
  game::Outcome outcome;
};

// These come from the server itself.
struct SetOnline {
  static constexpr std::string_view kWireName = "SetOnline";
  bool online = true;
};
struct UpdateUser {
  static constexpr std::string_view kWireName = "UpdateUser";
  User user;
};
struct Expire {
  static constexpr std::string_view kWireName = "Expire";
  std::string unused_id;  // for a battle, should one start
};
struct EndPause {
  static constexpr std::string_view kWireName = "EndPause";
  Ms paused_at = 0;
};
// Changes nothing; it is done when all that came before it is.
struct CatchUp {
  static constexpr std::string_view kWireName = "CatchUp";
};

using Action = std::variant<Join, SeatPair, Leave, SetReady, Kick, Move, Resign, MakeOffer, Answer, Mute,
                            KickWatcher, SetGuestRights, Abort, SetOnline, UpdateUser, Expire, EndPause,
                            CatchUp, AddBot, SetPaused, AddTime, Adjudicate>;

struct Command {
  std::string user_id;  // who acts, if anyone
  Action action;
  bool by_admin = false;
};

}  // namespace qiguan::rooms
