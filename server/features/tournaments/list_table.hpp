#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/base/page.hpp"
#include "server/features/tournaments/tournament.hpp"
#include "server/store/sql.hpp"

// Ways to find tournaments. Those that page throw Refusal for a cursor that they did not give out.

namespace qiguan::tournaments {

struct Listed {
  Summary summary;
  int place = 0;  // of the user asked about
  std::int64_t sort_key = 0;
};

Page<Listed> public_tournaments(store::Sql& sql, bool finished, const PageRequest& page);
// Newest first. Others see only the public ones that the user has entered.
Page<Listed> tournaments_of_user(store::Sql& sql, const std::string& user_id, bool own,
                                 const PageRequest& page);
// Newest first, private ones too.
Page<Listed> tournaments_of_club(store::Sql& sql, const std::string& club_id, const PageRequest& page);

enum class Role : std::uint8_t { any, player, creator };
// Newest first.
std::vector<std::string> unfinished_ids_of(store::Sql& sql, const std::string& user_id, Role role,
                                           std::int64_t limit);

std::vector<std::string> due_ids(store::Sql& sql, Ms now_ms, std::int64_t limit);

// The boards on which these battles were played, by tournament and then by battle.
std::map<std::string, std::map<std::string, BoardNumber>> boards_of_battles(
    store::Sql& sql, const std::vector<std::string>& battle_ids);
// Whether each has ended, for those that the archive has.
std::map<std::string, bool> archived_battles(store::Sql& sql, const std::vector<std::string>& battle_ids);

}  // namespace qiguan::tournaments
