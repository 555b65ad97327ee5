#include "server/lobby/watch_ids.hpp"

#include "server/accounts/secrets.hpp"
#include "server/rooms/rooms.hpp"

namespace qiguan::lobby {
namespace {

constexpr std::string_view kWatchIdPrefix = "w-";  // no room's id has a dash

// A private room's id has 16 characters, which leaves 70 bits.
std::string watch_id_of(const std::string& room_id) {
  constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz234567";
  const std::string hex = accounts::quick_hash("watch:" + room_id);
  std::string watch_id(kWatchIdPrefix);
  for (std::size_t at = 0; watch_id.size() < room_id.size(); at += 2)
    watch_id += kLetters[std::stoul(hex.substr(at, 2), nullptr, 16) % kLetters.size()];
  return watch_id;
}

std::string watch_id_key(const std::string& watch_id) {
  return "watch-id:" + watch_id;
}

}  // namespace

Task<std::string> WatchIds::give_out(std::string room_id) {
  std::string watch_id = watch_id_of(room_id);
  co_await live_.cache_put(watch_id_key(watch_id), std::move(room_id), kLifetimeMs);
  co_return watch_id;
}

Task<std::string> WatchIds::room_id_of(std::string watch_id) {
  std::optional<std::string> room_id = co_await live_.cache_find(watch_id_key(watch_id));
  if (!room_id) throw rooms::no_such_room();
  co_return std::move(*room_id);
}

bool is_watch_id(std::string_view id) {
  return id.starts_with(kWatchIdPrefix);
}

}  // namespace qiguan::lobby
