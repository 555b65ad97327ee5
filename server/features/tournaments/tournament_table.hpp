#pragma once

#include <optional>
#include <string>

#include "server/features/tournaments/tournament.hpp"
#include "server/store/sql.hpp"

// One tournament, whole.

namespace qiguan::tournaments {

// In a transaction, it is held until the end.
std::optional<Tournament> find_tournament(store::Sql& sql, const std::string& id);
// 0 if there is no such tournament.
std::int64_t version_of(store::Sql& sql, const std::string& id);
// Writes the rows that differ. `before` is empty for a new one. Needs a transaction.
void save_tournament(store::Sql& sql, const Tournament& before, const Tournament& after);
// Unless it has changed since that version.
void set_due_at(store::Sql& sql, const std::string& id, std::int64_t version, Ms due_at);

// For the other tables of this feature: the columns of `tournaments t` that read_summary() takes, which
// leaves out the arbiters,
extern const std::string kSummaryColumns;
Summary read_summary(store::Row& row);
// and a user from an id and the columns of `users u`, which may have lost them.
inline constexpr const char* kUserColumns = "u.name, u.avatar, u.guest";
User read_user_or_deleted(store::Row& row);

}  // namespace qiguan::tournaments
