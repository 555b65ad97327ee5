#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "server/features/ratings/stats_table.hpp"

namespace qiguan::ratings {

// A stable word for clients to translate.
std::string_view title_of(const Standing& standing);

// For every game, played or not. Throws Refusal if there is no such user.
std::map<std::string, Standing> standings_of(store::Sql& sql, const std::string& user_id);

}  // namespace qiguan::ratings
