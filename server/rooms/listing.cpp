#include "server/rooms/listing.hpp"

#include <fmt/core.h>

#include "common/catalog.hpp"

namespace qiguan::rooms {
namespace {

std::string entry_for(const Room& room, Ms order) {
  return fmt::format("{:013}.{}", order, room.id);
}

bool suits_quick_join(const Room& room) {
  const game::Kind& kind = *game::kind_named(room.terms.game);
  return room.status == Status::wait && room.seats[*room.seat_of(room.host_id)]->online &&
         room.terms.rule == kind.rules.front() && room.terms.start_fen == kind.standard_fen;
}

}  // namespace

std::string waiting_list(std::string_view game, bool rated) {
  return fmt::format("waiting.{}.{}", game, rated ? "rated" : "casual");
}

std::optional<store::Listing> listing_of(const Room& room) {
  constexpr Ms last_instant = 9'999'999'999'999;
  if (room.terms.is_private) return std::nullopt;
  if (room.status == Status::battle)
    return {{battle_list, entry_for(room, last_instant - room.battle->started_at)}};
  if (!suits_quick_join(room)) return std::nullopt;
  return {{waiting_list(room.terms.game, room.terms.rated), entry_for(room, room.changed_at)}};
}

std::string room_id_in(const std::string& entry) {
  return entry.substr(entry.find('.') + 1);
}

}  // namespace qiguan::rooms
