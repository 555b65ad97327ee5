#include "server/features/ratings/module.hpp"

#include "server/features/ratings/settlement.hpp"
#include "server/features/ratings/shapes.hpp"
#include "server/features/ratings/stats_table.hpp"

namespace qiguan::ratings {
namespace {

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

}  // namespace

void Module::install(Registry& registry) {
  install_routes(registry);
  registry.on_battle_settled(settle);
  registry.after_battle_settled(std::bind_front(announce_ratings, std::ref(delivery_.notifier)));
  registry.on_account_erased(erase_stats);
}

}  // namespace qiguan::ratings
