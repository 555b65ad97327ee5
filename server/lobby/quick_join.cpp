#include "server/lobby/quick_join.hpp"

#include "server/rooms/listing.hpp"

namespace qiguan::lobby {
namespace {

// Enough to get past the tables that a user was kicked from, or whose hosts they have blocked.
constexpr std::size_t kTablesToTry = 16;

}  // namespace

Task<rooms::RoomView> QuickJoin::join(User user, std::string game, bool rated) {
  require_account_if(rated, user);
  std::string left_room_id = co_await lobby_.make_free(user.id);
  co_return co_await find_table(std::move(user), std::move(game), rated, std::move(left_room_id));
}

Task<rooms::RoomView> QuickJoin::switch_table(User user, std::string room_id) {
  rooms::Command leave{user.id, rooms::Leave{rooms::Leave::When::outside_battle}};
  const rooms::RoomView left = co_await rooms_.submit(room_id, std::move(leave));
  co_return co_await find_table(std::move(user), left->terms.game, left->terms.rated, std::move(room_id));
}

Task<rooms::RoomView> QuickJoin::find_table(User user, std::string game, bool rated,
                                            std::string not_room_id) {
  const std::string list = rooms::waiting_list(game, rated);
  // Two who come at once must not each open a table and wait for the other.
  Turnstile& line = lines_.try_emplace(list, loop_).first->second;
  const Turnstile::Pass pass = co_await line.enter();
  std::set<std::string> tried{not_room_id};
  rooms::RoomView room = co_await try_tables(user, list, tried);
  if (room) co_return room;

  const Turnstile::Pass among_nodes = co_await locks_.take("opening:" + list);
  if (among_nodes) room = co_await try_tables(user, list, tried);
  if (room) co_return room;
  Terms terms = standard_terms(game, rated);
  rooms::Join join{std::move(user), seat_by_lot()};
  co_return co_await lobby_.open(std::move(terms), std::move(join));
}

Task<rooms::RoomView> QuickJoin::try_tables(User user, std::string list, std::set<std::string>& tried) {
  const std::vector<std::string> entries = co_await live_.listed(list, "", kTablesToTry);
  for (const std::string& entry : entries) {
    std::string room_id = rooms::room_id_in(entry);
    if (!tried.insert(room_id).second) continue;
    rooms::RoomView room = co_await try_table(user, std::move(room_id));
    if (room) co_return room;
  }
  co_return nullptr;
}

Task<bool> QuickJoin::either_blocks(std::string user_id, std::string host_id) {
  if (const Visitor* user = presence_.find(user_id); user && user->account.blocked.contains(host_id))
    co_return true;
  if (const Visitor* host = presence_.find(host_id)) co_return host->account.blocked.contains(user_id);
  const std::optional<Sighting> host = co_await online_.find(host_id);
  co_return host && host->blocked.contains(user_id);
}

Task<rooms::RoomView> QuickJoin::try_table(User user, std::string room_id) {
  const auto passes = co_await lobby_.enter_door_of(room_id);
  const rooms::RoomView table = co_await rooms_.find(room_id);
  if (!table) co_return nullptr;
  const bool blocked = co_await either_blocks(user.id, table->host_id);
  if (blocked) co_return nullptr;
  rooms::Command join{user.id, rooms::Join{.user = user, .only_if_waiting = true}};
  try {
    co_return co_await rooms_.submit(std::move(room_id), std::move(join));
  } catch (const Refusal& refusal) {
    if (refusal.code == Code::conflict) throw;  // seated meanwhile, from another tab
    co_return nullptr;
  }
}

}  // namespace qiguan::lobby
