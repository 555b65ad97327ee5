#include "server/rooms/room.hpp"

#include <algorithm>

#include "common/catalog.hpp"

namespace qiguan::rooms {
namespace {

constexpr std::array<std::string_view, 7> kStatusNames{
    "EMPTY", "WAIT", "MULTIPLE_WAIT", "MATCH_SUCCESS", "BATTLE", "TIMEOUT", "BATTLE_OVER",
};

}  // namespace

std::string_view name_of(Status status) {
  return kStatusNames.at(static_cast<std::size_t>(status));
}

std::optional<Status> status_named(std::string_view name) {
  const auto* found = std::find(kStatusNames.begin(), kStatusNames.end(), name);
  if (found == kStatusNames.end()) return std::nullopt;
  return static_cast<Status>(found - kStatusNames.begin());
}

std::optional<int> Room::seat_of(std::string_view user_id) const {
  for (const int seat : {0, 1}) {
    if (seats[seat] && seats[seat]->user.id == user_id) return seat;
  }
  return std::nullopt;
}

bool Room::is_banned(std::string_view user_id, Ms now_ms) const {
  return std::any_of(bans.begin(), bans.end(),
                     [&](const Ban& ban) { return ban.user_id == user_id && now_ms < ban.until; });
}

bool Room::has_muted(std::string_view user_id) const {
  return std::find(mutes.begin(), mutes.end(), user_id) != mutes.end() || has_admin_mute(user_id);
}

bool Room::has_admin_mute(std::string_view user_id) const {
  return std::find(admin_mutes.begin(), admin_mutes.end(), user_id) != admin_mutes.end();
}

bool Room::shows_battle() const {
  return status == Status::battle || status == Status::timeout || status == Status::battle_over;
}

bool Room::seats_bot(int seat) const {
  return seats[seat] && is_bot(seats[seat]->user);
}

bool Room::is_duel() const {
  return seats_bot(0) && seats_bot(1);
}

bool has_standard_start(const Terms& terms) {
  const game::Kind* kind = game::kind_named(terms.game);
  return kind && terms.start_fen == kind->standard_fen;
}

bool is_rated(const Terms& terms) {
  return terms.rated && has_standard_start(terms);
}

bool has_chance(const Terms& terms) {
  const game::Kind* kind = game::kind_named(terms.game);
  return kind && kind->has_chance();
}

bool terms_allow_undo(const Room& room) {
  return room.terms.undo && (!has_chance(room.terms) || room.seats_bot(0) || room.seats_bot(1));
}

}  // namespace qiguan::rooms
