#include "server/features/replays/missed_battles.hpp"

namespace qiguan::replays {
namespace {

std::string missed_battle_key(const std::string& user_id) {
  return "missed-battle:" + user_id;
}

}  // namespace

void MissedBattles::on_event(const rooms::Room& room, const rooms::Event& event) {
  if (const auto* seated = std::get_if<rooms::Seated>(&event)) forget(seated->user);
  if (std::holds_alternative<rooms::Started>(event)) {
    for (const User& player : room.battle->players) forget(player);  // a rematch seats nobody
  }
  if (!std::holds_alternative<rooms::Ended>(event)) return;
  for (const auto& seat : room.seats) {
    if (seat->online) continue;
    spawn(loop_, store::if_possible(
                     live_.cache_put(missed_battle_key(seat->user.id), room.battle->id, kLifetimeMs)));
  }
}

void MissedBattles::forget(const User& user) {
  if (!is_bot(user)) spawn(loop_, store::if_possible(live_.cache_erase(missed_battle_key(user.id))));
}

Task<std::optional<archive::BattleHead>> MissedBattles::find(std::string user_id) {
  try {
    const std::optional<std::string> battle_id = co_await live_.cache_find(missed_battle_key(user_id));
    if (!battle_id) co_return std::nullopt;
    const archive::Viewer viewer{user_id};
    archive::BattleRecord battle = co_await replays_.get(*battle_id, viewer);
    if (battle.head.terms.rated && !battle.head.ratings && database_.is_up()) {
      co_await archiver_.flush_results_of(user_id);  // which settles the ratings
      battle = co_await replays_.get(*battle_id, viewer);
    }
    co_return std::move(battle.head);
  } catch (const Refusal&) {
    co_return std::nullopt;  // it was not kept
  } catch (const Unavailable&) {
    co_return std::nullopt;
  }
}

}  // namespace qiguan::replays
