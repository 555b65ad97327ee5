#include "server/features/ratings/guards.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace qiguan::ratings {
namespace {

constexpr double kRepeatFactor = 2.0 / 3;
constexpr double kProvisionalWinFactor = 0.8;
constexpr std::int64_t kMostProvisionalWins = 6;  // so the least that one counts is about a quarter

std::optional<int> winner_of(game::Result result) {
  if (result == game::Result::draw) return std::nullopt;
  return result == game::Result::first_wins ? 0 : 1;
}

bool was_given_up(game::Reason reason) {
  using enum game::Reason;
  return reason == resignation || reason == timeout || reason == abandoned;
}

bool is_newcomer(const Stats& stats) {
  return !stats.established || stats.days < kNewcomerDays;
}

}  // namespace

std::array<Credit, 2> credits_for(const archive::BattleHead& battle, const std::array<Stats, 2>& players,
                                  std::int64_t repeats) {
  const std::optional<int> winner = winner_of(battle.outcome.result);
  // One weight for both: if only wins counted less, the ratings of a class would sink together.
  double weight = std::pow(kRepeatFactor, repeats);
  if (winner && !players[1 - *winner].established)
    weight *= std::pow(kProvisionalWinFactor, players[*winner].provisional_wins);

  const bool is_short = battle.plies < kFullBattlePlies;
  std::array<Credit, 2> credits;
  for (const int seat : {0, 1}) {
    Credit& credit = credits[seat] = {.weight = weight, .is_evidence = !is_short};
    if (is_newcomer(players[1 - seat])) credit.ceiling = kNewcomerCeiling;
    if (is_short) credit.ceiling = kShortBattleCeiling;
  }
  if (winner && is_short && was_given_up(battle.outcome.reason)) credits[*winner].weight = 0;
  return credits;
}

Strength credited(const Strength& before, const Strength& after, const Credit& credit) {
  const double certainty = credit.is_evidence ? credit.weight : 0;
  return {std::min(std::lerp(before.rating, after.rating, credit.weight),
                   std::max(before.rating, credit.ceiling)),
          std::lerp(before.deviation, after.deviation, certainty),
          std::lerp(before.volatility, after.volatility, certainty)};
}

void note_battle(Stats& own, bool beat_provisional, Ms ended_at) {
  if (!own.is_rated() || own.rated_at / kDayMs < ended_at / kDayMs) ++own.days;
  own.provisional_wins =
      std::clamp<std::int64_t>(own.provisional_wins + (beat_provisional ? 1 : -1), 0, kMostProvisionalWins);
  own.established = own.established || own.strength.deviation <= kEstablishedDeviation;
}

}  // namespace qiguan::ratings
