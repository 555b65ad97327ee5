#include "server/features/play/address_sanctions.hpp"

#include <algorithm>
#include <set>

#include "server/base/random.hpp"
#include "server/rooms/decide.hpp"

namespace qiguan::play {
namespace {

constexpr std::size_t kSanctionsPerAddress = 64;
constexpr Ms kSanctionLifetimeMs = kDayMs;
constexpr std::size_t kTimeLettersOfId = 9;  // as new_id() makes them

std::string sanctions_key(const std::string& room_id, const std::string& address) {
  return "sanctions:" + room_id + ':' + address;
}

}  // namespace

Task<> AddressSanctions::extend_to_new_guests(std::string room_id, std::string user_id, Task<> sanction) {
  // Ids sort by the time at which they were made, so this is where those of new guests begin.
  const std::string line = user_id + ' ' + new_id(clock_.wall_ms()).substr(0, kTimeLettersOfId);
  std::optional<delivery::PresenceEntry> target;
  if (enabled_) target = co_await online_.find(user_id);  // first, as the sanction may make them disconnect
  co_await std::move(sanction);
  if (!target) co_return;
  for (const std::string& address : target->addresses) {
    co_await store::if_possible(
        live_.journal_add(sanctions_key(room_id, address), line, kSanctionsPerAddress, kSanctionLifetimeMs));
  }
}

Task<bool> AddressSanctions::is_muted(rooms::RoomView room, std::string user_id) {
  if (room->mutes.empty() && room->admin_mutes.empty()) co_return false;
  const std::vector<std::string> ids = co_await predecessors(room->id, std::move(user_id));
  co_return std::ranges::any_of(ids, [&](const std::string& id) { return room->has_muted(id); });
}

Task<> AddressSanctions::require_not_kicked(rooms::RoomView room, std::string user_id) {
  if (!room || room->bans.empty() || room->seat_of(user_id)) co_return;
  const std::vector<std::string> ids = co_await predecessors(room->id, std::move(user_id));
  for (const std::string& id : ids) {
    if (room->is_banned(id, rooms_.time_in(*room))) throw rooms::kicked_out();
  }
}

// Those who were muted or kicked at this guest's addresses before the guest was made. The room says whether
// that still holds.
Task<std::vector<std::string>> AddressSanctions::predecessors(std::string room_id, std::string user_id) {
  std::set<std::string> addresses;
  if (const delivery::OnlineUser* online_user = presence_.find(user_id);
      online_user && online_user->account.user.guest) {
    for (const delivery::Link& link : online_user->links) addresses.insert(link.address);
  }
  std::vector<std::string> ids;
  try {
    for (const std::string& address : addresses) {
      const std::vector<std::string> lines = co_await live_.journal(sanctions_key(room_id, address));
      for (const std::string& line : lines) {
        const std::size_t blank = line.find(' ');
        if (user_id >= line.substr(blank + 1)) ids.push_back(line.substr(0, blank));
      }
    }
  } catch (const Unavailable&) {
    // Watching and chat go on while the live store is down.
  }
  co_return ids;
}

}  // namespace qiguan::play
