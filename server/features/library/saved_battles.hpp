#pragma once

#include <optional>
#include <string>

#include "server/features/library/game_table.hpp"

// Games that are battles of this site. The record of a private battle shows others the opponent's name only
// while the opponent consents, which they do by publishing the battle too.

namespace qiguan::library {

struct SavedBattle {
  std::string battle_id;
  std::optional<int> private_seat;  // the opponent's, if their name needs their consent
  bool privacy_chosen = false;      // by the user, and so also for a copy that they have already
};

// Needs a transaction.
Addition save_battle(store::Sql& sql, const Contributor& by, const Entry& entry, const SavedBattle& battle,
                     Ms now_ms);

// Gives or withdraws the user's consent to be named in the opponent's record of the battle.
void set_consent(store::Sql& sql, const std::string& battle_id, const std::string& user_id, bool consents);
std::optional<std::string> battle_of_game(store::Sql& sql, GameId id);

}  // namespace qiguan::library
