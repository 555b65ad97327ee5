#include "server/features/lobby/feed_lists.hpp"

#include <utility>

#include <fmt/core.h>

namespace qiguan::lobby {
namespace {

constexpr std::size_t kRoomsInFeed = 6;
constexpr std::size_t kPeopleInFeed = 50;

// `fill` makes the entry of an item.
template <class Item, class Fill>
FeedList feed_list_of(std::string_view name, const Page<Item>& page, Fill fill) {
  FeedList list;
  list.name = name;
  list.next_cursor = page.next_cursor;
  for (const Item& item : page.items) fill(list.entries.emplace_back(), item);
  return list;
}

std::string text_of_fields(const rpc::JsonWriter& fields) {
  rpc::JsonWriter copy;
  return std::string(copy.fields_of(fields).finish());
}

void fill_seeker_entry(FeedList::Entry& entry, const MatchRequest& request) {
  entry.id = request.user.id;
  write_seeker(entry.fields, request);
  entry.version = text_of_fields(entry.fields);
}

void fill_activity_entry(FeedList::Entry& entry, const Activity& activity) {
  entry.id = activity.user.id;
  write_activity(entry.fields, activity);
  entry.version = text_of_fields(entry.fields);
}

}  // namespace

Task<std::vector<FeedList>> read_rooms_feed(play::Module& play, Seekers& seekers) {
  // The version leaves out the clocks, which followers run on by themselves.
  const auto fill_room_entry = [&play](FeedList::Entry& entry, const rooms::RoomView& room) {
    const play::Moment moment = play.broadcaster.moment_of(*room);
    entry.id = room->id;
    entry.version = fmt::format("{} {}", room->seq, moment.watchers);
    play::write_lobby_room(entry.fields, *room, moment);
  };
  const std::string any_game;
  PageRequest first;
  first.limit = kRoomsInFeed;
  std::vector<FeedList> lists;
  const Page<rooms::RoomView> tables = co_await play.room_lists.tables(any_game, first);
  lists.push_back(feed_list_of("tables", tables, fill_room_entry));
  const Page<MatchRequest> queue = co_await seekers.list(first);
  lists.push_back(feed_list_of("queue", queue, fill_seeker_entry));
  const Page<rooms::RoomView> battles = co_await play.room_lists.battles(first);
  lists.push_back(feed_list_of("battles", battles, fill_room_entry));
  co_return lists;
}

Task<std::vector<FeedList>> read_people_feed(OnlineList& online) {
  PageRequest first;
  first.limit = kPeopleInFeed;
  const Page<Activity> people = co_await online.list(first);
  std::vector<FeedList> lists;
  lists.push_back(feed_list_of("online", people, fill_activity_entry));
  co_return lists;
}

}  // namespace qiguan::lobby
