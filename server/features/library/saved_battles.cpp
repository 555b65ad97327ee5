#include "server/features/library/saved_battles.hpp"

#include <algorithm>

#include "server/features/library/ledger.hpp"

namespace qiguan::library {
namespace {

constexpr int kNoSeat = -1;

// One player's record of a battle.
struct BattleCopy {
  GameId id = 0;
  std::string owner_id;
  bool is_private = false;
  bool needs_consent = false;
  bool hides_opponent = false;
};

std::vector<BattleCopy> copies_of(store::Sql& sql, const std::string& battle_id) {
  std::vector<BattleCopy> copies;
  for (store::Row& row : sql.run("SELECT g.id, g.owner_id, g.private, b.private_seat, b.hidden FROM "
                                 "library_battles b JOIN library_games g ON g.id = b.game_id "
                                 "WHERE b.battle_id = ?",
                                 {battle_id})) {
    copies.push_back({static_cast<GameId>(row.number()), row.text(), row.number() != 0,
                      row.number() != kNoSeat, row.number() != 0});
  }
  return copies;
}

void link_to_battle(store::Sql& sql, GameId id, const SavedBattle& battle, bool opponent_consents) {
  Ledger ledger(sql);
  sql.run("INSERT INTO library_battles (game_id, battle_id, private_seat, hidden) VALUES (?, ?, ?, ?)",
          {std::int64_t{id}, battle.battle_id, std::int64_t{battle.private_seat.value_or(kNoSeat)},
           std::int64_t{battle.private_seat && !opponent_consents}});
  ledger.note_changed(id);
  ledger.save();
}

}  // namespace

Addition save_battle(store::Sql& sql, const Contributor& by, const Entry& entry, const SavedBattle& battle,
                     Ms now_ms) {
  const Ledger lock(sql);
  // By the battle's id first, as a player who is renamed makes it another game by its fingerprint.
  const std::vector<BattleCopy> copies = copies_of(sql, battle.battle_id);
  const auto own = std::ranges::find(copies, by.user_id, &BattleCopy::owner_id);
  Addition addition = own != copies.end() ? Addition{Addition::Fate::duplicate, own->id}
                                          : add_games(sql, by, {&entry, 1}, now_ms).front();
  if (addition.id == 0) return addition;

  const Summary summary = load_summary(sql, addition.id, by.user_id);
  if (summary.owner_id == by.user_id) {
    if (!battle_of_game(sql, summary.id))
      link_to_battle(sql, summary.id, battle, !std::ranges::all_of(copies, &BattleCopy::is_private));
    if (battle.privacy_chosen && summary.is_private != by.is_private) {
      const std::optional<GameId> published =
          by.is_private ? std::nullopt : public_duplicate(sql, summary.id);
      if (published) {
        addition.id = *published;
      } else {
        set_game_private(sql, summary.id, by.user_id, by.is_private);
      }
    }
  }
  if (battle.privacy_chosen) set_consent(sql, battle.battle_id, by.user_id, !by.is_private);
  return addition;
}

void set_consent(store::Sql& sql, const std::string& battle_id, const std::string& user_id, bool consents) {
  Ledger ledger(sql);
  for (const BattleCopy& copy : copies_of(sql, battle_id)) {
    if (copy.owner_id == user_id || !copy.needs_consent || copy.hides_opponent != consents) continue;
    sql.run("UPDATE library_battles SET hidden = ? WHERE game_id = ?",
            {std::int64_t{!consents}, std::int64_t{copy.id}});
    ledger.note_changed(copy.id);
  }
  ledger.save();
}

std::optional<std::string> battle_of_game(store::Sql& sql, GameId id) {
  return store::only_text(
      sql.run("SELECT battle_id FROM library_battles WHERE game_id = ?", {std::int64_t{id}}));
}

}  // namespace qiguan::library
