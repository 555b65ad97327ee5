#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/base/terms.hpp"
#include "server/base/user.hpp"
#include "server/rooms/battle.hpp"
#include "server/rooms/fixture.hpp"
#include "server/rooms/origin.hpp"

namespace qiguan::rooms {

enum class Status : std::uint8_t { empty, wait, multiple_wait, match_success, battle, timeout, battle_over };

std::string_view name_of(Status status);
std::optional<Status> status_named(std::string_view name);

struct Seat {
  User user;
  bool ready = false;
  bool online = true;
  Ms absent_since = 0;
  // Has finished a battle here and not asked for another, so asking for a seat elsewhere gives this one up.
  bool lingering = false;
  // Came by quick join and has not played here yet, so the queue may bring an opponent.
  bool quick = false;
  // Has been online since the battle started.
  bool came = false;
};

// Of a room; the oldest gives way.
inline constexpr std::size_t kMaxBans = 256;
inline constexpr std::size_t kMaxMutes = 256;

struct Ban {
  std::string user_id;
  Ms until = 0;
};

// The whole state of a room. Only apply() changes it. Its times are on the clock of the node that owns it.
struct Room {
  std::string id;
  std::int64_t epoch = 0;  // rises with each new owner
  std::int64_t seq = 0;    // rises with each event
  Status status = Status::empty;
  Terms terms;
  Origin origin = Origin::casual;
  std::optional<Fixture> fixture;  // with the origin `tournament`
  std::string host_id;
  std::array<std::optional<Seat>, 2> seats;
  // The latest battle stays until the next starts, so that a resend of its last move is still recognised.
  std::optional<Battle> battle;
  std::vector<Ban> bans;
  std::vector<std::string> mutes;  // user ids
  bool watchers_muted = false;
  std::vector<std::string> admin_mutes;  // which players can't lift; an empty id is that of all watchers
  GuestRights guests;
  bool arranged = false;        // by an admin, for players who may not be here yet
  std::int64_t filled_seq = 0;  // when both seats were last taken, which expires the invites from before
  Ms countdown_from = 0;
  Ms changed_at = 0;
  std::string owner;  // the node; not part of what is stored

  std::optional<int> seat_of(std::string_view user_id) const;
  bool is_banned(std::string_view user_id, Ms now_ms) const;
  bool has_muted(std::string_view user_id) const;
  bool has_admin_mute(std::string_view user_id) const;
  bool shows_battle() const;
  // Whether a tournament's battle has yet to start here.
  bool awaits_fixture() const { return fixture && !battle; }
  bool seats_bot(int seat) const;
  // Whether the computer plays itself.
  bool is_duel() const;
};

bool has_standard_start(const Terms& terms);
// Only the standard start is rated, though rooms and battles stored by 0.1.0 may say otherwise.
bool is_rated(const Terms& terms);
bool has_chance(const Terms& terms);
// Whether its terms let a move be taken back. People can't unsee what chance has shown them.
bool terms_allow_undo(const Room& room);

// The operator's settings for all rooms.
struct Policy {
  Ms countdown_ms = 3 * kSecondMs;
  Ms grace_ms = 90 * kSecondMs;
  Ms long_grace_ms = 30 * kMinuteMs;
  Ms idle_ms = kHourMs;
  Ms empty_ms = kMinuteMs;
  Ms kick_ms = 5 * kMinuteMs;
  Ms offer_cooldown_ms = 10 * kSecondMs;
  Ms lag_quota_ms = 3 * kSecondMs;
  bool limits_changes = true;  // see change_budget.hpp
};

}  // namespace qiguan::rooms
