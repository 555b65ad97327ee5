#include <algorithm>
#include <set>

#include "server/features/clubs/limits.hpp"
#include "server/features/clubs/module.hpp"
#include "server/features/clubs/results.hpp"
#include "server/features/ratings/shapes.hpp"
#include "server/rpc/game_fields.hpp"
#include "server/store/paging.hpp"

namespace qiguan::clubs {
namespace {

struct ListOfClub {
  std::string club_id;
  PageRequest page;
};

ListOfClub parse_list(const Fields& fields) {
  return {fields.text("club_id"), fields.page()};
}

// A club is small enough to be read and sorted whole, so a cursor is a place in the list.
template <class Item>
Page<Item> page_from(const std::vector<Item>& all, const PageRequest& request) {
  const auto first =
      std::clamp<std::int64_t>(store::read_cursor(request.cursor, 0).first, 0, std::ssize(all));
  const auto end = std::min<std::int64_t>(first + static_cast<std::int64_t>(request.limit), std::ssize(all));
  Page<Item> page;
  page.items.assign(all.begin() + first, all.begin() + end);
  if (end < std::ssize(all)) page.next_cursor = store::cursor_of(end, "");
  return page;
}

void write_member(JsonWriter& out, const Member& member) {
  rpc::add_user(out, "user", member.user);
  out.field("role", name_of(member.role)).field("pupil_name", rpc::unless_empty(member.pupil_name));
}

Task<> list_members(store::Database& database, Caller& caller, const ListOfClub& request, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const Page<Member> page = co_await database.read([&](store::Sql& sql) {
    require_member(sql, request.club_id, user_id);
    std::vector<Member> members = members_of(sql, request.club_id);
    std::ranges::stable_sort(members, std::greater(), &Member::role);
    return page_from(members, request.page);
  });
  reply.objects("members", page.items, [&](const Member& member) { write_member(reply, member); });
  rpc::write_cursor(reply, page.next_cursor);
}

Task<> list_applicants(store::Database& database, Caller& caller, const std::string& club_id,
                       JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const std::vector<User> users = co_await database.read([&](store::Sql& sql) {
    require_manager(sql, club_id, user_id);
    return applicants_to(sql, club_id);
  });
  reply.objects("users", users, [&](const User& user) { rpc::write_user(reply, user); });
}

struct GetRanking {
  ListOfClub list;
  std::string game;
};

GetRanking parse_ranking(const Fields& fields) {
  return {parse_list(fields), std::string(rpc::read_game(fields).name)};
}

Task<> show_ranking(const Clock& clock, store::Database& database, archive::Archiver& archiver, bool guarded,
                    Caller& caller, const GetRanking& request, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  co_await archiver.flush_results_of(user_id);
  const Ms now = clock.wall_ms();
  const Page<ratings::Standing> page = co_await database.read([&](store::Sql& sql) {
    require_member(sql, request.list.club_id, user_id);
    return page_from(ranking_of(sql, request.list.club_id, request.game, now), request.list.page);
  });
  reply.objects("entries", page.items, [&](const ratings::Standing& standing) {
    rpc::add_user(reply, "user", standing.user);
    ratings::write_standing(reply, standing, guarded);
  });
  rpc::write_cursor(reply, page.next_cursor);
}

struct GetProgress {
  ListOfClub list;
  std::string game;
  std::int64_t days = 0;
};

GetProgress parse_progress(const Fields& fields) {
  GetProgress request{parse_list(fields), std::string(rpc::read_game(fields).name),
                      fields.optional_integer("days", 1, 366).value_or(30)};
  request.list.page.limit = std::min(request.list.page.limit, kProgressPage);
  return request;
}

void write_progress(JsonWriter& out, const Progress& progress) {
  const ratings::Stats& stats = progress.stats;
  write_member(out, progress.member);
  out.field("account", rpc::unless_empty(progress.account)).field("kept", progress.member.kept);
  out.field("rating", stats.is_rated() ? std::optional(stats.points()) : std::nullopt);
  out.field("provisional", !stats.established).field("rating_change", progress.rating_change);
  out.field("wins", progress.wins).field("draws", progress.draws).field("losses", progress.losses);
  out.field("bot_battles", progress.bot_battles).field("best_bot_level", progress.best_bot_level);
  out.field("last_played_at", progress.last_played_at);
}

Task<> show_progress(const Clock& clock, store::Database& database, Caller& caller,
                     const GetProgress& request, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  const Ms since = clock.wall_ms() - request.days * kDayMs;
  std::string next_cursor;
  const std::vector<Progress> rows = co_await database.read([&](store::Sql& sql) {
    require_manager(sql, request.list.club_id, user_id);
    std::vector<Member> members = members_of(sql, request.list.club_id);
    std::erase_if(members, [](const Member& member) { return member.role >= Role::manager; });
    const Page<Member> page = page_from(members, request.list.page);
    next_cursor = page.next_cursor;
    return progress_of(sql, page.items, request.game, since);
  });
  reply.objects("rows", rows, [&](const Progress& progress) { write_progress(reply, progress); });
  rpc::write_cursor(reply, next_cursor);
}

// The public battles of the members who are online, by room id.
Task<Page<rooms::RoomView>> live_battles(store::Database& database, rooms::Rooms& rooms,
                                         delivery::Services& delivery, std::string club_id,
                                         PageRequest page) {
  const std::vector<Member> members =
      co_await database.read([&](store::Sql& sql) { return members_of(sql, club_id); });
  std::vector<std::string> user_ids = ids_of(members);
  const std::vector<delivery::PresenceEntry> online = co_await delivery.online.find_all(std::move(user_ids));
  std::set<std::string> room_ids;
  for (const delivery::PresenceEntry& entry : online) room_ids.insert(entry.room_id);

  Page<rooms::RoomView> found;
  for (auto next = room_ids.upper_bound(page.cursor);
       next != room_ids.end() && found.items.size() <= page.limit;) {
    std::vector<std::string> batch;
    while (next != room_ids.end() && batch.size() <= page.limit) batch.push_back(*next++);
    co_await delivery.watchers.recount(batch);
    const std::vector<rooms::RoomView> seated = co_await rooms.find_all(std::move(batch));
    for (const rooms::RoomView& room : seated) {
      const bool is_public = !room->terms.is_private && !(room->fixture && room->fixture->is_delayed());
      if (room->status == rooms::Status::battle && is_public) found.items.push_back(room);
    }
  }
  if (found.items.size() > page.limit) {
    found.items.resize(page.limit);
    found.next_cursor = found.items.back()->id;
  }
  std::erase_if(found.items,
                [](const rooms::RoomView& room) { return room->status != rooms::Status::battle; });
  co_return found;
}

Task<> list_live_battles(store::Database& database, rooms::Rooms& rooms, delivery::Services& delivery,
                         rpc::PageCoalescer& pages, const play::Broadcaster& broadcaster, Caller& caller,
                         const ListOfClub& request, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  co_await database.read([&](store::Sql& sql) { require_member(sql, request.club_id, user_id); });
  rpc::PageCoalescer::Read read = [&database, &rooms, &delivery, &broadcaster, club_id = request.club_id](
                                      JsonWriter& out, PageRequest page) {
    return broadcaster.write_list(live_battles(database, rooms, delivery, club_id, std::move(page)), out);
  };
  co_await pages.add_to(reply, "club." + request.club_id, request.page, std::move(read));
}

}  // namespace

void Module::install_list_routes(Registry& registry) {
  registry.route({"club.members", Access::account, Order::concurrent}, parse_list, list_members, database_);
  registry.route({"club.applicants", Access::account, Order::concurrent}, rpc::text_field("club_id"),
                 list_applicants, database_);
  registry.route({"club.ranking", Access::account, Order::concurrent}, parse_ranking, show_ranking, clock_,
                 database_, archiver_, limits_enabled_);
  registry.route({"club.progress", Access::account, Order::concurrent}, parse_progress, show_progress, clock_,
                 database_);
  registry.route({"club.battles", Access::account, Order::concurrent}, parse_list, list_live_battles,
                 database_, rooms_, delivery_, pages_, broadcaster_);
}

}  // namespace qiguan::clubs
