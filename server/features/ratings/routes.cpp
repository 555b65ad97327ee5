#include "server/features/accounts/account_table.hpp"
#include "server/features/ratings/module.hpp"
#include "server/features/ratings/shapes.hpp"
#include "server/features/ratings/standings.hpp"
#include "server/rpc/game_fields.hpp"

namespace qiguan::ratings {
namespace {

Task<bool> is_online(delivery::Services& delivery, std::string user_id) {
  if (delivery.presence.is_here(user_id)) co_return true;
  try {
    const std::optional<delivery::PresenceEntry> entry = co_await delivery.online.find(std::move(user_id));
    co_return entry.has_value();
  } catch (const Unavailable&) {
    co_return false;  // the rest of a profile is in the database
  }
}

Task<> show_user(const Clock& clock, const rpc::Options& site, store::Database& database,
                 archive::Archiver& archiver, delivery::Services& delivery, Caller&,
                 const std::string& user_id, JsonWriter& reply) {
  const bool online = co_await is_online(delivery, user_id);
  co_await archiver.flush_results_of(user_id);
  const Ms now = clock.wall_ms();
  const auto standings =
      co_await database.read([&](store::Sql& sql) { return standings_of(sql, user_id, now); });
  rpc::add_user(reply, "user", standings.begin()->second.user);
  reply.field("online", online).field("stats", [&] {
    for (const auto& entry : standings)
      reply.field(entry.first, [&] { write_standing(reply, entry.second, site.limits_enabled); });
  });
}

struct GetResults {
  std::string user_id;
  std::string game;
};

GetResults parse_results(const Fields& fields) {
  return {fields.text("user_id"), std::string(rpc::read_game(fields).name)};
}

Task<> show_results(store::Database& database, archive::Archiver& archiver, Caller& caller,
                    const GetResults& request, JsonWriter& reply) {
  const std::string viewer_id = caller.user().id;
  co_await archiver.flush_results_of(request.user_id);
  const Results results = co_await database.read([&](store::Sql& sql) {
    if (!accounts::find_user(sql, request.user_id)) throw accounts::no_such_user();
    return results_of(sql, request.user_id, request.game, viewer_id);
  });
  write_results(reply, results);
}

struct GetLeaderboard {
  std::string game;
  PageRequest page;
};

GetLeaderboard parse_leaderboard(const Fields& fields) {
  return {std::string(rpc::read_game(fields).name), fields.page()};
}

Task<> show_leaderboard(const rpc::Options& site, store::Database& database, archive::Archiver& archiver,
                        Caller& caller, const GetLeaderboard& request, JsonWriter& reply) {
  co_await archiver.flush_results_of(caller.user().id);
  const auto found =
      co_await database.read([&](store::Sql& sql) { return leaderboard(sql, request.game, request.page); });
  reply.objects("entries", found.items, [&](const Standing& standing) {
    rpc::add_user(reply, "user", standing.user);
    write_standing(reply, standing, site.limits_enabled);
  });
  rpc::write_cursor(reply, found.next_cursor);
}

}  // namespace

void Module::install_routes(Registry& registry) {
  registry.route({"user.get", Access::user, Order::concurrent}, rpc::text_field("user_id"), show_user, clock_,
                 site_, database_, archiver_, delivery_);
  registry.route({"leaderboard.get", Access::user, Order::concurrent}, parse_leaderboard, show_leaderboard,
                 site_, database_, archiver_);
  registry.route({"user.results", Access::user, Order::concurrent}, parse_results, show_results, database_,
                 archiver_);
}

}  // namespace qiguan::ratings
