#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

#include "server/rooms/clocks.hpp"
#include "server/rooms/events.hpp"
#include "server/rooms/invariants.hpp"

namespace qiguan::rooms {
namespace {

// A new seat counts as online until its node has looked, so going offline this early is no sign of having
// come.
constexpr Ms kPresenceLagMs = 5 * kSecondMs;

template <class Item>
void add_bounded(std::vector<Item>& items, Item item, std::size_t limit) {
  if (items.size() == limit) items.erase(items.begin());
  items.push_back(std::move(item));
}

struct Applier {
  Room& room;
  Ms at;

  void operator()(const Seated& event) const {
    room.seats[event.seat] = Seat{.user = event.user, .quick = event.quick};
    if (room.host_id.empty() && !is_bot(event.user)) room.host_id = event.user.id;
    if (is_bot(event.user)) room.terms.rated = false;
    if (room.seats[1 - event.seat]) room.filled_seq = room.seq;
    room.arranged = event.arranged;
    if (event.origin != Origin::casual) room.origin = event.origin;
    if (event.fixture) room.fixture = event.fixture;
    room.status = status_of_seats(room);
  }

  void operator()(const UserChanged& event) const { room.seats[event.seat]->user = event.user; }

  void operator()(const Unseated& event) const {
    room.seats[event.seat].reset();
    const auto& other = room.seats[1 - event.seat];
    room.host_id = other ? other->user.id : "";
    room.status = status_of_seats(room);
    if (event.kicked) ban(event.user_id, event.banned_ms);
  }

  void operator()(const Readied& event) const {
    room.seats[event.seat]->ready = event.ready;
    room.seats[event.seat]->lingering = false;
    room.countdown_from = at;
    if (room.status == Status::battle_over && !room.terms.keep_sides) std::swap(room.seats[0], room.seats[1]);
    room.status = status_of_seats(room);
  }

  void operator()(const PresenceChanged& event) const {
    Seat& seat = *room.seats[event.seat];
    seat.online = event.online;
    seat.absent_since = at;
    if (room.status == Status::battle && (event.online || at - room.battle->turn_started_at > kPresenceLagMs))
      seat.came = true;
    if (room.shows_battle() || event.online || room.awaits_fixture()) return;
    seat.ready = false;
    room.status = status_of_seats(room);
  }

  void operator()(const Started& event) const {
    Battle& battle = room.battle.emplace(event.battle_id,
                                         std::array{room.seats[0]->user, room.seats[1]->user}, room.terms);
    battle.started_at = event.date.value_or(at);
    battle.turn_started_at = at;
    battle.rewound_seq = room.seq;
    if (room.fixture) battle.no_show_ms = room.fixture->no_show_ms;
    room.arranged = false;
    room.status = Status::battle;
  }

  void operator()(const Moved& event) const {
    Battle& battle = *room.battle;
    Side& side = battle.sides[battle.turn()];
    side.lag_ms = event.lag_ms;
    side.lag_spent_ms = std::max<Ms>(0, side.lag_spent_ms + event.refunded_ms - kQuotaEarnedMs);
    battle.clocks_ms[battle.turn()] = event.total_left_ms;
    battle.add_ply(event.move + event.uncovered, battle.clocks_ms);
    battle.turn_started_at = at;
    battle.added_ms = 0;
  }

  void operator()(const Offered& event) const {
    room.battle->offer = event.offer;
    room.battle->offered_seq = room.seq;
  }

  void operator()(const OfferClosed& event) const {
    Battle& battle = *room.battle;
    if (event.how != OfferClosed::How::accepted) battle.sides[battle.offer->seat].offer_failed_at = at;
    battle.offer.reset();
  }

  void operator()(const Undone& event) const {
    Battle& battle = *room.battle;
    for (int taken = 0; taken < event.plies; ++taken) {
      battle.game->take_back();
      battle.plies.pop_back();
    }
    const Ms full = room.terms.clock.total_ms;
    battle.clocks_ms = battle.plies.empty() ? std::array{full, full} : battle.plies.back().clocks_ms;
    ++battle.sides[battle.turn()].undos;
    battle.turn_started_at = at;
    battle.rewound_seq = room.seq;
  }

  void operator()(const FlagFell&) const { room.status = Status::timeout; }

  void operator()(const Ended& event) const {
    Battle& battle = *room.battle;
    battle.clocks_ms = clocks_at(battle, at);
    battle.paused_at.reset();
    battle.outcome = event.outcome;
    battle.aborted_by_admin = event.by_admin;
    battle.ended_at = event.date.value_or(at);
  }

  void operator()(const ResultShown&) const {
    for (auto& seat : room.seats) {
      seat->ready = false;
      seat->lingering = true;
      seat->quick = false;
      seat->absent_since = at;  // time to come back and see the result
    }
    room.status = Status::battle_over;
  }

  void operator()(const MuteChanged& event) const {
    if (event.user_id.empty()) room.watchers_muted = event.muted;
    if (!event.muted) {
      std::erase(room.mutes, event.user_id);
      std::erase(room.admin_mutes, event.user_id);
    } else if (event.by_admin) {
      add_bounded(room.admin_mutes, event.user_id, kMaxMutes);
    } else if (!event.user_id.empty()) {
      add_bounded(room.mutes, event.user_id, kMaxMutes);
    }
  }

  void operator()(const WatcherKicked& event) const { ban(event.user_id, event.banned_ms); }

  void operator()(const GuestRightsChanged& event) const { room.guests = event.rights; }

  void operator()(const PauseChanged& event) const {
    Battle& battle = *room.battle;
    if (battle.paused_at) battle.turn_started_at += at - *battle.paused_at;
    battle.paused_at = event.paused ? std::optional(at) : std::nullopt;
    for (auto& seat : room.seats) seat->absent_since = at;
  }

  void operator()(const TimeAdded& event) const {
    Battle& battle = *room.battle;
    battle.clocks_ms[event.seat] += event.ms;
    if (event.seat == battle.turn()) battle.added_ms += event.ms;
  }

  void operator()(const Resumed& event) const {
    for (auto& seat : room.seats) {
      if (seat) seat->absent_since = at;
    }
    room.countdown_from = at;
    for (Ban& banned : room.bans) banned.until += event.gap_ms;
    if (!room.battle) return;
    room.battle->turn_started_at += event.gap_ms;
    if (room.battle->paused_at) *room.battle->paused_at += event.gap_ms;
    for (Side& side : room.battle->sides) {
      if (side.offer_failed_at) *side.offer_failed_at += event.gap_ms;
    }
  }

  void operator()(const Closed&) const {}

  void ban(const std::string& user_id, Ms duration_ms) const {
    std::erase_if(room.bans, [&](const Ban& old) { return old.until <= at; });
    add_bounded(room.bans, {user_id, at + duration_ms}, kMaxBans);
  }
};

}  // namespace

void apply(Room& room, const Event& event, Ms at) {
  ++room.seq;
  std::visit(Applier{room, at}, event);
  room.changed_at = at;
  // The event may be stored already, and the other rooms must go on. Only the start of the id is logged, as a
  // private room's id is its key.
  if (const auto broken = broken_invariant(room))
    spdlog::error("Room {}… breaks an invariant at seq {}: {}.", room.id.substr(0, 6), room.seq, *broken);
}

}  // namespace qiguan::rooms
