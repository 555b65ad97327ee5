#include "server/features/computer/duels.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include "server/base/bot.hpp"
#include "server/delivery/online.hpp"
#include "server/features/computer/bot_seating.hpp"
#include "server/rooms/listing.hpp"

namespace qiguan::computer {
namespace {

constexpr TimeControl kDuelClock{.total_ms = 15 * kMinuteMs, .increment_ms = 5 * kSecondMs};
constexpr Ms kLongestDuelMs = 2 * kHourMs;

bool is_like_duel(const rooms::Room& room, const Terms& terms, std::array<int, 2> levels) {
  return room.is_duel() && room.terms == terms && level_of_bot(room.seats[0]->user.id) == levels[0] &&
         level_of_bot(room.seats[1]->user.id) == levels[1];
}

std::string starter_key(const std::string& room_id) {
  return "duel:" + room_id;
}

}  // namespace

Task<rooms::RoomView> Duels::start(Terms terms, std::array<int, 2> levels, Asker asker) {
  terms.clock = kDuelClock;
  terms.rated = terms.is_private = false;
  const AsyncMutex::Guard guard = co_await start_mutex_.lock();
  std::vector<Duel> duels = co_await running();
  for (const Duel& duel : duels) {
    if (is_like_duel(*duel.room, terms, levels)) co_return duel.room;
  }
  pool_.require_room_for_bot();
  if (!has_slot(duels, asker)) duels = co_await end_abandoned(std::move(duels), asker);
  if (!has_slot(duels, asker))
    throw Refusal(Code::unavailable, "The computer plays itself in as many rooms as it may.",
                  "too_many_duels");
  co_await count_start(asker);

  rooms::SeatPair pair{{new_bot(levels[0]), new_bot(levels[1])}};
  rooms::RoomView room = co_await seating_.open(std::move(terms), std::move(pair));
  co_await store::if_possible(
      live_.cache_put(starter_key(room->id), asker.user_id + ' ' + asker.address, kLongestDuelMs));
  co_return room;
}

Task<std::vector<Duels::Duel>> Duels::running() {
  const std::vector<std::string> entries = co_await live_.listed(rooms::kDuelList, "", max_duels_ + 1);
  std::vector<Duel> duels;
  for (const std::string& entry : entries) {
    Duel duel;
    duel.room = co_await rooms_.find(rooms::room_id_in(entry));
    if (!duel.room) continue;
    const std::optional<std::string> starter = co_await live_.cache_find(starter_key(duel.room->id));
    std::istringstream(starter.value_or("")) >> duel.starter.user_id >> duel.starter.address;
    duels.push_back(std::move(duel));
  }
  co_return duels;
}

bool Duels::has_slot(const std::vector<Duel>& duels, const Asker& asker) const {
  if (duels.size() >= max_duels_) return false;
  if (asker.address.empty()) return true;
  const auto is_own = [&](const Duel& duel) { return duel.starter.user_id == asker.user_id; };
  const auto is_near = [&](const Duel& duel) { return duel.starter.is_at(asker.address); };
  return std::ranges::none_of(duels, is_own) &&
         std::cmp_less(std::ranges::count_if(duels, is_near), address_share_of(max_duels_));
}

// Nobody watches it, and its starter has left, or wants another in its place.
Task<bool> Duels::is_abandoned(const Duel& duel, const Asker& asker) {
  std::vector<std::string> rosters{delivery::watcher_roster(duel.room->id)};
  const std::vector<std::int64_t> watchers = co_await live_.roster_sizes(std::move(rosters));
  if (watchers.at(0) > 0) co_return false;
  if (duel.starter.user_id.empty()) co_return true;
  if (duel.starter.user_id == asker.user_id) co_return !asker.address.empty();
  delivery::Online online(live_);
  const auto starter = co_await online.find(duel.starter.user_id);
  co_return !starter;
}

Task<std::vector<Duels::Duel>> Duels::end_abandoned(std::vector<Duel> duels, const Asker& asker) {
  std::vector<Duel> kept;
  for (Duel& duel : duels) {
    const bool abandoned = co_await is_abandoned(duel, asker);
    if (!abandoned) {
      kept.push_back(std::move(duel));
    } else if (duel.room->is_duel()) {
      rooms::Command leave{duel.room->seats[0]->user.id, rooms::Leave{}};  // and the other bot follows
      co_await rooms_.submit(duel.room->id, std::move(leave));
    }
  }
  co_return kept;
}

// Or replacing one's duel over and over would fill the server with empty rooms.
Task<> Duels::count_start(const Asker& asker) {
  if (asker.address.empty()) co_return;
  const std::int64_t starts = co_await live_.cache_add("duels:" + asker.address, 1, kMinuteMs);
  if (starts > kMaxOfAnAddressAMinute)
    throw Refusal(Code::rate_limited, "Too many duels were started from this address; wait a minute.");
}

}  // namespace qiguan::computer
