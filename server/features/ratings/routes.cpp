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

Task<> show_user(store::Database& database, archive::Archiver& archiver, delivery::Services& delivery,
                 Caller&, const std::string& user_id, JsonWriter& reply) {
  const bool online = co_await is_online(delivery, user_id);
  co_await archiver.flush_results_of(user_id);
  const auto standings = co_await database.read([&](store::Sql& sql) { return standings_of(sql, user_id); });
  rpc::add_user(reply, "user", standings.begin()->second.user);
  reply.field("online", online).field("stats", [&] {
    for (const auto& entry : standings)
      reply.field(entry.first, [&] { write_standing(reply, entry.second); });
  });
}

struct GetLeaderboard {
  std::string game;
  PageRequest page;
};

GetLeaderboard parse_leaderboard(const Fields& fields) {
  return {std::string(rpc::read_game(fields).name), fields.page()};
}

Task<> show_leaderboard(store::Database& database, archive::Archiver& archiver, Caller& caller,
                        const GetLeaderboard& request, JsonWriter& reply) {
  co_await archiver.flush_results_of(caller.user().id);
  const auto found =
      co_await database.read([&](store::Sql& sql) { return leaderboard(sql, request.game, request.page); });
  reply.objects("entries", found.items, [&](const Standing& standing) {
    rpc::add_user(reply, "user", standing.user);
    write_standing(reply, standing);
  });
  rpc::write_cursor(reply, found.next_cursor);
}

}  // namespace

void Module::install_routes(Registry& registry) {
  registry.route({"user.get", Access::user, Order::concurrent}, rpc::text_field("user_id"), show_user,
                 database_, archiver_, delivery_);
  registry.route({"leaderboard.get", Access::user, Order::concurrent}, parse_leaderboard, show_leaderboard,
                 database_, archiver_);
}

}  // namespace qiguan::ratings
