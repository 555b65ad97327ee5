// The requests that read and follow tournaments.
#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "server/features/clubs/membership.hpp"
#include "server/features/tournaments/module.hpp"
#include "server/features/tournaments/shapes.hpp"
#include "server/store/paging.hpp"

namespace qiguan::tournaments {
namespace {

constexpr std::size_t kMaxChosenBoards = 50;
constexpr std::int64_t kMaxOwnTournaments = 20;
constexpr std::int64_t kLargestNumber = std::numeric_limits<int>::max();

Task<> show_tournament(Services& services, Caller& caller, const std::string& id, JsonWriter& reply) {
  const StatePtr state = co_await services.repository.get(id);
  add_tournament(reply, state->tournament, services.clock.wall_ms());
  add_own_entry(reply, *state, caller.user().id);
}

struct List {
  bool finished = false;
  std::optional<std::string> user_id;
  std::optional<std::string> club_id;
  PageRequest page;
};

List parse_list(const Fields& fields) {
  return {fields.flag_or_false("finished"), fields.optional_text("user_id"), fields.optional_text("club_id"),
          fields.page()};
}

Task<> write_public_list(Services& services, bool finished, JsonWriter& out, PageRequest page) {
  const Page<Listed> found = co_await services.database.read(
      [&](store::Sql& sql) { return public_tournaments(sql, finished, page); });
  add_list(out, found, services.clock.wall_ms());
}

Task<> write_club_list(Services& services, std::string user_id, const List& request, JsonWriter& reply) {
  const Page<Listed> found = co_await services.database.read([&](store::Sql& sql) {
    clubs::require_member(sql, *request.club_id, user_id);
    return tournaments_of_club(sql, *request.club_id, request.page);
  });
  add_list(reply, found, services.clock.wall_ms());
}

Task<> list_tournaments(Services& services, rpc::PageCoalescer& pages, Caller& caller, const List& request,
                        JsonWriter& reply) {
  if (request.club_id) co_return co_await write_club_list(services, caller.user().id, request, reply);
  if (!request.user_id) {
    rpc::PageCoalescer::Read read = std::bind_front(write_public_list, std::ref(services), request.finished);
    std::string list = request.finished ? "tournaments.finished" : "tournaments.current";
    co_return co_await pages.add_to(reply, std::move(list), request.page, std::move(read));
  }
  const bool own = *request.user_id == caller.user().id;
  const Page<Listed> found = co_await services.database.read(
      [&](store::Sql& sql) { return tournaments_of_user(sql, *request.user_id, own, request.page); });
  add_list(reply, found, services.clock.wall_ms());
}

Task<> list_own(Services& services, Caller& caller, const NoFields&, JsonWriter& reply) {
  const std::string user_id = caller.user().id;
  std::vector<std::string> ids;
  if (!caller.user().guest) {
    ids = co_await services.database.read(
        [&](store::Sql& sql) { return unfinished_ids_of(sql, user_id, Role::player, kMaxOwnTournaments); });
  }
  std::vector<StatePtr> states;
  for (const std::string& id : ids) {
    StatePtr state = co_await services.repository.get(id);
    if (state->ranking.seeds.contains(user_id)) states.push_back(std::move(state));
  }
  reply.objects("tournaments", states, [&](const StatePtr& state) {
    add_tournament(reply, state->tournament, services.clock.wall_ms());
    add_own_entry(reply, *state, user_id);
  });
}

Task<> list_players(Repository& repository, Caller&, const std::string& id, JsonWriter& reply) {
  const StatePtr state = co_await repository.get(id);
  add_entries(reply, *state);
}

struct ShowRound {
  std::string id;
  int number = 0;
};

ShowRound parse_round(const Fields& fields) {
  return {fields.text("tournament_id"), static_cast<int>(fields.integer("round", 1, kLargestNumber))};
}

Task<> show_round(Repository& repository, Caller&, const ShowRound& request, JsonWriter& reply) {
  const StatePtr state = co_await repository.get(request.id);
  state->tournament.round_at(request.number);  // which refuses the draft
  add_round(reply, *state, request.number);
}

struct Paged {
  std::string id;
  PageRequest page;
  bool crosstable = false;
};

Paged parse_paged(const Fields& fields) {
  return {fields.text("tournament_id"), fields.page(), fields.flag_or_false("crosstable")};
}

Task<> show_standings(Repository& repository, Caller&, const Paged& request, JsonWriter& reply) {
  const std::int64_t asked_from = store::read_cursor(request.page.cursor, 0).first;
  const StatePtr state = co_await repository.get(request.id);
  const std::span all(state->ranking.standings);
  const auto first = static_cast<std::size_t>(std::clamp<std::int64_t>(asked_from, 0, std::ssize(all)));
  const std::size_t end = std::min(first + request.page.limit, all.size());
  add_standings(reply, *state, all.subspan(first, end - first), request.crosstable);
  rpc::write_cursor(reply, end < all.size() ? store::cursor_of(static_cast<std::int64_t>(end), "") : "");
}

Task<> list_actions(Services& services, Caller&, const Paged& request, JsonWriter& reply) {
  co_await services.repository.get(request.id);
  const Page<RecordedAction> found = co_await services.database.read(
      [&](store::Sql& sql) { return actions_of(sql, request.id, request.page); });
  add_recorded_actions(reply, found);
}

struct Follow {
  std::string id;
  BoardChoice boards;
};

Follow parse_follow(const Fields& fields) {
  Follow request{fields.text("tournament_id")};
  if (!fields.has("boards")) return request;
  const std::vector<std::int64_t> numbers = fields.integers("boards", kMaxChosenBoards, 1, kLargestNumber);
  std::ranges::sort(request.boards.emplace(numbers.begin(), numbers.end()));
  return request;
}

Task<> join_channels(delivery::Channels& channels, const Caller& caller, const Follow& request) {
  net::Connection* connection = caller.connection();
  if (!connection) co_return;
  std::vector<std::string> names = BoardFeed::channels_of(request.id, request.boards);
  names.push_back(followers_channel(request.id));
  channels.send_now_to(*connection);
  channels.leave_all(*connection, followers_channel(request.id));
  // It is a member of each at once, so waiting for the last is waiting for all.
  std::optional<Task<>> joined;
  for (const std::string& name : names) joined.emplace(channels.join(*connection, caller.user().id, name));
  co_await std::move(*joined);
}

Task<> follow_tournament(Services& services, delivery::Channels& channels, BoardFeed& feed, Caller& caller,
                         Follow& request, JsonWriter& reply) {
  if (caller.user().guest && !services.accounts.rules.guests.watch) request.boards.emplace();
  StatePtr state = co_await services.repository.get(request.id);
  co_await join_channels(channels, caller, request);
  // Read after joining, so that nothing falls between the reply and the events.
  state = co_await services.repository.get(request.id);
  co_await feed.add_views(reply, state->tournament, request.boards);
  add_tournament(reply, state->tournament, services.clock.wall_ms());
  add_results(reply, state->tournament);
}

void unfollow_tournament(delivery::Channels& channels, Caller& caller, const std::string& id, JsonWriter&) {
  if (const net::Connection* connection = caller.connection())
    channels.leave_all(*connection, followers_channel(id));
}

}  // namespace

void Module::install_hall_routes(Registry& registry) {
  const auto id = rpc::text_field("tournament_id");
  registry.route({"tournament.get", Access::user, Order::concurrent}, id, show_tournament, services_);
  registry.route({"tournament.list", Access::user, Order::concurrent}, parse_list, list_tournaments,
                 services_, pages_);
  registry.route({"tournament.mine", Access::user, Order::concurrent}, rpc::no_fields, list_own, services_);
  registry.route({"tournament.players", Access::user, Order::concurrent}, id, list_players, repository);
  registry.route({"tournament.round", Access::user, Order::concurrent}, parse_round, show_round, repository);
  registry.route({"tournament.standings", Access::user, Order::concurrent}, parse_paged, show_standings,
                 repository);
  registry.route({"tournament.actions", Access::user, Order::concurrent}, parse_paged, list_actions,
                 services_);
  registry.route({"tournament.follow", Access::user}, parse_follow, follow_tournament, services_, channels_,
                 feed_);
  registry.route({"tournament.unfollow", Access::user}, id, unfollow_tournament, channels_);
}

}  // namespace qiguan::tournaments
