#include "server/rooms/listing.hpp"

#include <fmt/core.h>

#include "common/catalog.hpp"

namespace qiguan::rooms {
namespace {

std::string entry_for(const Room& room, Ms order) {
  return fmt::format("{:013}.{}", order, room.id);
}

bool suits_quick_join(const Terms& terms) {
  const game::Kind& kind = *game::kind_named(terms.game);
  return terms.rule == kind.rules.front() && terms.start_fen == kind.standard_fen;
}

}  // namespace

std::string table_list(std::string_view game) {
  return fmt::format("tables.{}", game);
}

std::string waiting_list(std::string_view game, bool rated) {
  return fmt::format("waiting.{}.{}", game, rated ? "rated" : "casual");
}

std::vector<store::Listing> listings_of(const Room& room) {
  constexpr Ms kLastInstant = 9'999'999'999'999;
  if (room.terms.is_private) return {};
  std::vector<store::Listing> listings;
  if (room.is_duel() && room.status != Status::battle_over)
    listings.push_back({kDuelList, entry_for(room, 0)});
  if (room.status == Status::battle)
    listings.push_back({kBattleList, entry_for(room, kLastInstant - room.battle->started_at)});
  if (room.status != Status::wait || !room.seats[*room.seat_of(room.host_id)]->online) return listings;

  const std::string entry = entry_for(room, room.changed_at);
  listings = {{table_list(""), entry}, {table_list(room.terms.game), entry}};
  if (suits_quick_join(room.terms))
    listings.push_back({waiting_list(room.terms.game, room.terms.rated), entry});
  return listings;
}

std::string room_id_in(const std::string& entry) {
  return entry.substr(entry.find('.') + 1);
}

}  // namespace qiguan::rooms
