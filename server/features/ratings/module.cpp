#include "server/features/ratings/module.hpp"

#include "server/features/ratings/settlement.hpp"
#include "server/features/ratings/shapes.hpp"
#include "server/features/ratings/stats_table.hpp"

namespace qiguan::ratings {
namespace {

constexpr Ms kRerankEveryMs = 2 * kSecondMs;
constexpr const char* kRankingsCapability = "rankings";

// The players may have left the room by now, so they are told apart from it.
void announce_ratings(delivery::UserNotifier& notifier, const archive::BattleHead& battle) {
  if (!battle.ratings) return;
  JsonWriter out;
  write_ratings(
      out.field("type", "battle.rated").field("room_id", battle.room_id).field("battle_id", battle.id),
      battle);
  const std::string message = out.finish();
  for (const User& player : battle.players) notifier.send(player.id, message);
  notifier.send_to_room(battle.room_id, {battle.players[0].id, battle.players[1].id}, message);
}

void erase_ratings(store::Sql& sql, const std::string& user_id) {
  erase_stats(sql, user_id);
  rerank(sql, {user_id}, 0);  // with no rating left, the time does not matter
}

}  // namespace

void Module::install(Registry& registry) {
  membership_.announce(kRankingsCapability);
  install_routes(registry);
  registry.on_battle_settled(
      [this](store::Sql& sql, auto& ended) { settle(sql, ended, site_.limits_enabled); });
  registry.after_battle_settled(std::bind_front(announce_ratings, std::ref(delivery_.notifier)));
  registry.on_account_erased(erase_ratings);
  registry.on_leader_every(kRerankEveryMs, [this] { return keep_ranking(); });
}

Task<> Module::keep_ranking() {
  const Ms now = clock_.wall_ms();
  const bool may_rebuild = membership_.all_understand(kRankingsCapability);
  while (true) {
    const bool due = co_await database_.read([&](store::Sql& sql) {
      return has_ended_bars(sql, now) || (may_rebuild && is_rebuild_pending(sql));
    });
    if (!due) co_return;
    co_await database_.write([&](store::Sql& sql) {
      rerank_some_unbarred(sql, now);
      if (may_rebuild) rebuild_some(sql, now);
    });
  }
}

}  // namespace qiguan::ratings
