#include "server/rooms/listing.hpp"

#include <fmt/core.h>

#include "common/catalog.hpp"
#include "server/base/declared_bot.hpp"

namespace qiguan::rooms {
namespace {

std::string entry_for(const Room& room, Ms order) {
  return fmt::format("{:013}.{}", order, room.id);
}

// Null unless the room is a public table where one player waits, online.
const Seat* waiting_host(const Room& room) {
  if (room.terms.is_private || room.fixture || room.status != Status::wait) return nullptr;
  const Seat& host = room.seats[0] ? *room.seats[0] : *room.seats[1];
  return host.online ? &host : nullptr;
}

}  // namespace

std::string table_list(std::string_view game) {
  return fmt::format("tables.{}", game);
}

// The default rule goes unnamed, as nodes of 0.1.0 share that list.
std::string waiting_list(const Terms& terms) {
  const bool default_rule = terms.rule == game::kind_named(terms.game)->rules.front();
  return fmt::format("waiting.{}.{}{}{}", terms.game, terms.rated ? "rated" : "casual",
                     default_rule ? "" : '.' + terms.rule, terms.opening.empty() ? "" : '.' + terms.opening);
}

std::string waiting_list_by_clock(const Terms& terms) {
  const TimeControl& clock = terms.clock;
  return fmt::format("{}.{}-{}-{}-{}", waiting_list(terms), clock.total_ms, clock.increment_ms, clock.move_ms,
                     clock.byoyomi_ms);
}

std::string quick_join_list(const Terms& terms) {
  return waiting_list_by_clock(terms) + ".quick";
}

bool suits_any_player(const Terms& terms) {
  const TimeControl& clock = terms.clock;
  return !terms.rated || (clock.total_ms <= 30 * kMinuteMs && clock.increment_ms <= kMinuteMs &&
                          clock.byoyomi_ms <= kMinuteMs);
}

bool awaits_any_opponent(const Room& room) {
  const Seat* host = waiting_host(room);
  return host && host->quick && has_standard_start(room.terms) && room.terms.undo && !room.terms.keep_sides;
}

bool is_unstarted(const Room& room) {
  return room.status != Status::empty && !room.fixture && !room.shows_battle() &&
         (!room.terms.is_private || room.arranged);
}

std::vector<store::Listing> listings_of(const Room& room) {
  constexpr Ms kLastInstant = 9'999'999'999'999;
  std::vector<store::Listing> listings;
  if (is_unstarted(room)) listings.push_back({kUnstartedList, entry_for(room, 0)});
  if (room.terms.is_private || (room.fixture && room.fixture->is_delayed())) return listings;
  if (room.is_duel() && room.status != Status::battle_over)
    listings.push_back({kDuelList, entry_for(room, 0)});
  if (room.status == Status::battle)
    listings.push_back({kBattleList, entry_for(room, kLastInstant - room.battle->started_at)});
  if (!waiting_host(room)) return listings;

  const std::string entry = entry_for(room, room.changed_at);
  listings.insert(listings.end(), {{table_list(""), entry}, {table_list(room.terms.game), entry}});
  if (!has_standard_start(room.terms) || is_declared_bot(waiting_host(room)->user)) return listings;
  listings.push_back({waiting_list_by_clock(room.terms), entry});
  if (suits_any_player(room.terms)) listings.push_back({waiting_list(room.terms), entry});
  if (awaits_any_opponent(room)) listings.push_back({quick_join_list(room.terms), entry});
  return listings;
}

std::string room_id_in(const std::string& entry) {
  return entry.substr(entry.find('.') + 1);
}

}  // namespace qiguan::rooms
