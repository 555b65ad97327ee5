#include "server/features/lobby/matches.hpp"

#include <spdlog/spdlog.h>

#include "server/base/delay.hpp"
#include "server/cluster/messages.hpp"
#include "server/rooms/listing.hpp"

namespace qiguan::lobby {
namespace {

// For requests whose message was lost or went to a former leader.
constexpr Ms kReadAllEveryMs = 2 * kSecondMs;
// With more requests, a reading takes longer and no more of the leader's time.
constexpr std::size_t kRequestsARead = 200;
constexpr Ms kRestBetweenReadsMs = 100;
// Enough to get past those whom a table's host has blocked.
constexpr std::size_t kSeekersToTry = 8;

struct QuickJoinWaits {
  static constexpr std::string_view kWireName = "QuickJoinWaits";
  Terms terms;
};

struct Paired {
  static constexpr std::string_view kWireName = "Paired";
  MatchRequest first;
  MatchRequest second;
};

}  // namespace

Matches::Matches(Loop& loop, Clock& clock, store::LiveStore& live, cluster::Bus& bus,
                 const cluster::Membership& membership, rooms::Rooms& rooms, play::Seating& seating,
                 Seekers& seekers, QuickJoin& quick_join)
    : loop_(loop),
      clock_(clock),
      live_(live),
      bus_(bus),
      membership_(membership),
      rooms_(rooms),
      seating_(seating),
      quick_join_(quick_join),
      matchmaker_(clock, {.may_meet = [this](const std::string& one,
                                             const std::string& other) { return may_meet(one, other); },
                          .on_pair =
                              [this](const Seeker& first, const Seeker& second) {
                                being_seated_.insert({first.user_id, second.user_id});
                                spawn(loop_, seat({first.user_id, second.user_id}));
                              }}),
      next_reading_(clock, [this] { spawn(loop_, read_all()); }) {
  const auto read_one = [this](const std::string& user_id) {
    spawn(loop_, store::if_possible(read_and_fill_tables({user_id})));
  };
  seekers.on_request(read_one);
  cluster::listen<Paired>(bus, [this](const Paired& pair, const std::string&) {
    spawn(loop_, store::if_possible(open_room(pair.first, pair.second)));
  });
  cluster::listen<MatchRequested>(
      bus, [read_one](const MatchRequested& made, const std::string&) { read_one(made.user_id); });
  cluster::listen<QuickJoinWaits>(bus, [this](const QuickJoinWaits& waits, const std::string&) {
    spawn(loop_, store::if_possible(fill_tables(waits.terms)));
  });
  next_reading_.set_in(kReadAllEveryMs);
}

void Matches::on_event(const rooms::Room& room, const rooms::Event& event) {
  const bool seats_changed =
      std::holds_alternative<rooms::Seated>(event) || std::holds_alternative<rooms::Unseated>(event);
  if (!seats_changed || !rooms::awaits_any_opponent(room)) return;
  if (membership_.leader() != bus_.node())
    return cluster::tell(bus_, store::node_channel(membership_.leader()), QuickJoinWaits{room.terms});
  // Later, as the room is still telling of its events.
  post(loop_, [this, terms = room.terms] { spawn(loop_, store::if_possible(fill_tables(terms))); });
}

bool Matches::may_meet(const std::string& user_id, const std::string& other_id) const {
  return !rooms_.is_paused() && !(rooms_.is_full() && membership_.is_alone()) &&
         !known_.at(user_id).request.blocked.contains(other_id) &&
         !known_.at(other_id).request.blocked.contains(user_id) &&
         qiguan::may_meet(known_.at(user_id).request.affiliation, known_.at(other_id).request.affiliation);
}

Task<> Matches::read(std::vector<std::string> user_ids) {
  const std::vector<store::RosterEntry> entries = co_await live_.roster_find(kSeekerRoster, user_ids);
  std::map<std::string, Known> requests;
  for (const store::RosterEntry& entry : entries)
    requests[entry.key] = {packing::unpack<MatchRequest>(entry.value), entry.node};
  for (const std::string& user_id : user_ids) {
    if (!requests.contains(user_id)) forget(user_id);
  }
  for (auto& [user_id, latest] : requests) {
    Known& known = known_[user_id];
    latest.since = known.request.terms == latest.request.terms ? known.since : clock_.now_ms();
    const bool is_queued = known.request == latest.request && matchmaker_.has(user_id);
    known = std::move(latest);
    if (is_queued) continue;
    if (!being_seated_.contains(user_id)) enqueue(user_id);
  }
}

Task<> Matches::read_and_fill_tables(std::vector<std::string> user_ids) {
  co_await read(user_ids);
  std::set<std::string> lists;
  for (const std::string& user_id : user_ids) {
    if (!matchmaker_.has(user_id)) continue;
    const Terms terms = known_.at(user_id).request.terms;
    if (lists.insert(rooms::quick_join_list(terms)).second) co_await fill_tables(terms);
  }
}

Task<> Matches::read_all() {
  const auto leads = [this] { return membership_.leader() == membership_.node(); };
  try {
    for (std::string after; leads();) {
      after = co_await read_some(after);
      if (after.empty()) break;
      co_await delay(clock_, kRestBetweenReadsMs);
    }
  } catch (const std::exception& error) {
    spdlog::debug("Matchmaking waits for its next reading: {}", error.what());
  }
  while (!leads() && !known_.empty()) forget(std::string(known_.begin()->first));
  next_reading_.set_in(kReadAllEveryMs);
}

Task<std::string> Matches::read_some(std::string after) {
  std::vector<std::string> user_ids = co_await live_.roster_keys(kSeekerRoster, after, kRequestsARead);
  std::string last = user_ids.size() == kRequestsARead ? user_ids.back() : "";
  const auto end = last.empty() ? known_.end() : known_.upper_bound(last);
  for (auto known = known_.upper_bound(after); known != end;) {
    const std::string user_id = (known++)->first;
    if (!std::ranges::binary_search(user_ids, user_id)) forget(user_id);
  }
  if (!user_ids.empty()) co_await read_and_fill_tables(std::move(user_ids));
  co_return last;
}

void Matches::enqueue(const std::string& user_id) {
  const auto found = known_.find(user_id);
  if (found == known_.end()) return;
  const auto& [request, node, since] = found->second;
  matchmaker_.add({user_id, request.terms, request.points, request.side_balance, since});
}

void Matches::forget(const std::string& user_id) {
  matchmaker_.remove(user_id);
  known_.erase(user_id);
}

Task<> Matches::seat(std::vector<std::string> user_ids) {
  bool failed = false;
  try {
    co_await try_to_seat(user_ids);
  } catch (const std::exception&) {
    failed = true;  // so they wait for the next reading, rather than fail again at once
  }
  for (const std::string& user_id : user_ids) being_seated_.erase(user_id);
  for (const std::string& user_id : user_ids) {
    if (!failed) enqueue(user_id);
  }
}

Task<> Matches::try_to_seat(std::vector<std::string> user_ids) {
  co_await read(user_ids);
  if (!known_.contains(user_ids[0]) || !known_.contains(user_ids[1])) co_return;
  const MatchRequest first = known_.at(user_ids[0]).request;
  const MatchRequest second = known_.at(user_ids[1]).request;
  if (first.terms != second.terms || !may_meet(user_ids[0], user_ids[1])) co_return;

  const std::string node = known_.at(user_ids[0]).node;
  if (node == bus_.node()) co_return co_await open_room(first, second);
  cluster::tell(bus_, store::node_channel(node), Paired{first, second});
  for (const std::string& user_id : user_ids)
    forget(user_id);  // if that fails, the next reading finds them again
}

Task<> Matches::open_room(MatchRequest first, MatchRequest second) {
  const std::vector<std::string> user_ids{first.user.id, second.user.id};
  std::vector<std::string> seated = user_ids;
  try {
    rooms::SeatPair pair{{first.user, second.user}};
    const rooms::RoomView room = co_await seating_.open(first.terms, std::move(pair));
    for (const std::string& user_id : user_ids) tell_found_(*room, user_id);
  } catch (const Refusal&) {
    seated.clear();
  }
  if (seated.empty()) {
    for (const std::string& user_id : user_ids) {
      const auto room_id = co_await rooms_.seat_of(user_id);
      if (room_id) seated.push_back(user_id);
    }
    if (seated.empty()) throw Unavailable("a pair was refused its seats");
  }
  for (const std::string& user_id : seated) drop_request(user_id);
}

Task<> Matches::fill_tables(Terms terms) {
  const std::vector<std::string> user_ids = matchmaker_.longest_waiting(terms, kSeekersToTry);
  for (const std::string& user_id : user_ids) {
    const bool has_table = co_await quick_join_.is_anyone_waiting(terms);
    if (!has_table) break;
    if (!matchmaker_.has(user_id)) continue;
    matchmaker_.remove(user_id);
    being_seated_.insert(user_id);
    try {
      co_await seat_at_table(user_id);
    } catch (const std::exception& error) {
      spdlog::debug("A seat from the queue waits for the next reading: {}", error.what());
    }
    being_seated_.erase(user_id);
    enqueue(user_id);
  }
}

Task<> Matches::seat_at_table(std::string user_id) {
  std::vector<std::string> user_ids(1, user_id);
  co_await read(std::move(user_ids));  // they may have left the queue
  if (!known_.contains(user_id)) co_return;
  const MatchRequest request = known_.at(user_id).request;
  const rooms::RoomView room = co_await quick_join_.seat_from_queue(request.user, request.terms);
  if (!room) co_return;
  tell_found_(*room, user_id);
  drop_request(user_id);
}

void Matches::drop_request(const std::string& user_id) {
  forget(user_id);
  spawn(loop_, store::if_possible(live_.roster_drop(kSeekerRoster, user_id, "")));
}

}  // namespace qiguan::lobby
