#include "server/features/library/battle_feed.hpp"

#include <algorithm>
#include <utility>

#include "server/base/bot.hpp"
#include "server/features/replays/download.hpp"

namespace qiguan::library {

void BattleFeed::offer(const archive::BattleHead& battle) {
  if (wants(battle)) spawn(loop_, add(battle.id));
}

bool BattleFeed::wants(const archive::BattleHead& battle) const {
  if (wanted_ == Battles::none || (wanted_ == Battles::rated && !battle.ratings)) return false;
  const bool has_statistics = battle.terms.game == records::kXiangqi || battle.terms.game == records::kGomoku;
  return has_statistics && !battle.terms.is_private && battle.plies >= kLeastPlies &&
         battle.outcome.result != game::Result::ongoing &&
         std::ranges::none_of(battle.players, [](const User& player) { return is_bot(player); });
}

Task<> BattleFeed::add(std::string battle_id) {
  const archive::Viewer anyone;
  const archive::BattleRecord battle = co_await replays_.get(std::move(battle_id), anyone);
  records::Record record = replays::game_tree_of(battle);
  for (const int seat : {0, 1}) record.set_player(seat, "");
  record.set_tag("Title", "本站对局 · Played on this site");
  co_await library_.add_played_game(std::move(record));
}

}  // namespace qiguan::library
