#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "server/features/ratings/ranking_table.hpp"

namespace qiguan::ratings {

// A stable word for clients to translate.
std::string_view title_at(std::int64_t points);
// From 业1-1 to 业9-3, and on from 神1-1 to 神3-3.
std::string ladder_step_at(std::int64_t points);

// For every game, played or not. Throws Refusal if there is no such user.
std::map<std::string, Standing> standings_of(store::Sql& sql, const std::string& user_id, Ms now_ms);

}  // namespace qiguan::ratings
