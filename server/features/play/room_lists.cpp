#include "server/features/play/room_lists.hpp"

#include <algorithm>

#include "server/rooms/listing.hpp"

namespace qiguan::play {

Task<Page<rooms::RoomView>> RoomLists::battles(PageRequest page) {
  return listed(
      rooms::kBattleList, [](const rooms::Room& room) { return room.status == rooms::Status::battle; },
      std::move(page));
}

Task<Page<rooms::RoomView>> RoomLists::tables(const std::string& game, PageRequest page) {
  return listed(
      rooms::table_list(game), [](const rooms::Room& room) { return room.status == rooms::Status::wait; },
      std::move(page));
}

Task<Page<rooms::RoomView>> RoomLists::unstarted(PageRequest page) {
  return listed(rooms::kUnstartedList, rooms::is_unstarted, std::move(page));
}

Task<Page<rooms::RoomView>> RoomLists::listed(std::string list, Belongs belongs, PageRequest page) {
  std::vector<std::string> entries = co_await live_.listed(std::move(list), page.cursor, page.limit + 1);
  Page<rooms::RoomView> found;
  if (entries.size() > page.limit) {
    entries.pop_back();
    found.next_cursor = entries.back();
  }
  std::ranges::transform(entries, entries.begin(), rooms::room_id_in);
  co_await watchers_.recount(entries);
  found.items = co_await rooms_.find_all(std::move(entries));
  std::erase_if(found.items, [&](const rooms::RoomView& room) { return !belongs(*room); });
  co_return found;
}

}  // namespace qiguan::play
