#pragma once

#include <cstdint>
#include <string>

#include "server/features/tournaments/ranking.hpp"

// A tournament as CSV for a spreadsheet.

namespace qiguan::tournaments {

enum class Language : std::uint8_t { chinese, english };

// The ranking with each player's rounds, and below it that of the teams.
std::string standings_csv(const State& state, Language language);
// One line for each board and bye of every round.
std::string pairings_csv(const State& state, Language language);

}  // namespace qiguan::tournaments
