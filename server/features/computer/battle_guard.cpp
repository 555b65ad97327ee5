#include "server/features/computer/battle_guard.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "server/features/computer/likeness.hpp"

namespace qiguan::computer {
namespace {

constexpr std::size_t kRoomsOfAnAddress = 512;
constexpr Ms kRoomsKeptMs = kDayMs;

std::string rooms_key(const std::string& address) {
  return "battles-at:" + address;
}

bool is_guarded(const rooms::Room& room) {
  return room.status == rooms::Status::battle &&
         (rooms::is_rated(room.terms) || room.origin == rooms::Origin::tournament);
}

}  // namespace

Task<> BattleGuard::require_unrelated(std::string address, bots::Situation situation) {
  std::vector<std::string> room_ids = co_await live_.journal(rooms_key(address));
  if (room_ids.empty()) co_return;
  std::ranges::sort(room_ids);
  room_ids.erase(std::unique(room_ids.begin(), room_ids.end()), room_ids.end());
  const std::vector<rooms::RoomView> found = co_await rooms_.find_all(std::move(room_ids));
  std::vector<LivePosition> battles;
  for (const rooms::RoomView& room : found) {
    if (is_guarded(*room) && room->terms.game == situation.game)
      battles.push_back({room->battle->game->fen(), room->battle->plies.size()});
  }
  if (battles.empty()) co_return;
  const bool related = co_await analyst_.run([&] { return bears_on(situation, battles); });
  if (related) {
    throw Refusal(Code::forbidden,
                  "That position is of a battle being played at your address; ask once it is over.",
                  "battle_at_address");
  }
}

void BattleGuard::on_login(const User& user, const std::string& address) {
  if (!user.guest) spawn(loop_, store::if_possible(note_if_playing(user.id, address)));
}

void BattleGuard::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (std::holds_alternative<rooms::Started>(event) || std::holds_alternative<rooms::Resumed>(event))
    on_resync(room);
}

void BattleGuard::on_resync(const rooms::Room& room) {
  if (!is_guarded(room)) return;
  std::set<std::string> addresses;
  for (const User& player : room.battle->players) {
    const delivery::OnlineUser* online_user = presence_.find(player.id);
    if (!online_user) continue;
    for (const delivery::Link& link : online_user->links) addresses.insert(link.address);
  }
  for (const std::string& address : addresses) spawn(loop_, store::if_possible(note(room.id, address)));
}

Task<> BattleGuard::note_if_playing(std::string user_id, std::string address) {
  const std::optional<std::string> room_id = co_await rooms_.seat_of(std::move(user_id));
  if (!room_id) co_return;
  // Only once, or logging in over and over would push the other rooms out.
  const std::vector<std::string> noted = co_await live_.journal(rooms_key(address));
  if (std::ranges::count(noted, *room_id) == 0) co_await note(*room_id, std::move(address));
}

Task<> BattleGuard::note(std::string room_id, std::string address) {
  co_await live_.journal_add(rooms_key(address), std::move(room_id), kRoomsOfAnAddress, kRoomsKeptMs);
}

}  // namespace qiguan::computer
