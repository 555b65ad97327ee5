#include "server/features/play/watch_ids.hpp"

#include "server/features/accounts/secrets.hpp"

namespace qiguan::play {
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

Task<std::string> WatchIds::resolve(const rpc::Caller& caller, std::string id) {
  if (!is_watch_id(id)) {
    if (net::Connection* connection = caller.connection())
      connection->redactions().remove(id);  // it is known
    co_return id;
  }
  const std::optional<std::string> room_id = co_await live_.cache_find(watch_id_key(id));
  if (!room_id) throw rooms::no_such_room();
  const rooms::RoomView room = co_await rooms_.look(*room_id);
  net::Connection* connection = caller.connection();
  if (!connection) throw rooms::no_such_room();
  if (!room->seat_of(caller.user().id) && !connection->redactions().add(*room_id, id))
    throw Refusal(Code::rate_limited, "This connection has used too many watch links; open a new one.");
  co_return *room_id;
}

bool is_watch_id(std::string_view id) {
  return id.starts_with(kWatchIdPrefix);
}

}  // namespace qiguan::play
