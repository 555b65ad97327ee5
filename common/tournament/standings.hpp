#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "common/tournament/history.hpp"

namespace qiguan::tournament {

// More is better in all of them. Games that are still pending count in none.
enum class Tiebreak : std::uint8_t {
  opponents,
  direct,
  wins,
  black_wins,
  black_games,
  progressive,
  sonneborn_berger
};

std::string_view name_of(Tiebreak tiebreak);
std::optional<Tiebreak> tiebreak_named(std::string_view name);

std::vector<Tiebreak> swiss_tiebreaks();
std::vector<Tiebreak> round_robin_tiebreaks();

struct Standing {
  Player player = 0;
  std::size_t rank = 0;  // from 1; those tied in everything share one, and the next is skipped
  int points = 0;
  std::vector<double> tiebreaks;  // in the order asked for; whole, but for halves in sonneborn_berger
};

// Every player, the best first, and by seed within a rank.
std::vector<Standing> standings(const History& history, std::span<const Tiebreak> tiebreaks);

}  // namespace qiguan::tournament
