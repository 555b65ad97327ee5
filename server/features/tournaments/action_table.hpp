#pragma once

#include <set>
#include <span>
#include <string>

#include "server/base/page.hpp"
#include "server/features/tournaments/tournament.hpp"
#include "server/store/sql.hpp"

// The record of what was done to a tournament.

namespace qiguan::tournaments {

inline constexpr std::int64_t kMaxActions = 10'000;  // of a tournament; the oldest gives way

// Needs a transaction that holds the tournament.
void add_actions(store::Sql& sql, const std::string& tournament_id, std::span<const Action> actions,
                 Ms now_ms);

// The users who have withdrawn themselves more than once.
std::set<std::string> twice_withdrawn(store::Sql& sql, const std::string& tournament_id);

struct RecordedAction {
  std::int64_t number = 0;
  std::string name;
  BoardNumber where;
  std::string note;
  Ms at = 0;
  User by;  // these two have no id where there is nobody
  User user;
};

// Newest first. Throws Refusal for a cursor that it did not give out.
Page<RecordedAction> actions_of(store::Sql& sql, const std::string& tournament_id, const PageRequest& page);

}  // namespace qiguan::tournaments
