#include "common/tournament/standings.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <tuple>

#include "common/tournament/crosstable.hpp"
#include "common/tournament/ranking.hpp"

namespace qiguan::tournament {
namespace {

constexpr std::array<std::string_view, 7> kTiebreakNames{
    "opponents", "direct", "wins", "black_wins", "black_games", "progressive", "sonneborn_berger"};

// All that a round's share of a tie-break depends on, beside its own cell.
struct TiebreakContext {
  const std::vector<Card>& cards;
  int lowest_score = 0;
  std::optional<Player> only_rival;  // if exactly two are tied so far
};

double share_of(Tiebreak tiebreak, const Cell& cell, const TiebreakContext& context) {
  const bool played = cell.kind == Cell::Kind::played;
  const bool won = cell.points == kWinPoints;
  const int opponents_score = played ? total_of(context.cards[cell.opponent]) : 0;
  switch (tiebreak) {
    case Tiebreak::opponents:
      return cell.kind == Cell::Kind::bye && cell.points > 0 ? context.lowest_score : opponents_score;
    case Tiebreak::direct:
      return played && cell.opponent == context.only_rival ? cell.points : 0;
    case Tiebreak::wins:
      return won ? 1 : 0;
    case Tiebreak::black_wins:
      return played && cell.seat == 1 && won ? 1 : 0;
    case Tiebreak::black_games:
      return played && cell.seat == 1 ? 1 : 0;
    case Tiebreak::progressive:
      return cell.total;
    case Tiebreak::sonneborn_berger:
      return static_cast<double>(opponents_score * cell.points) / kWinPoints;
  }
  return 0;
}

std::optional<Player> only_rival_of(const Standing& row, const std::vector<Standing>& ranked) {
  const auto tied = std::ranges::equal_range(ranked, row.rank, {}, &Standing::rank);
  if (tied.size() != 2) return std::nullopt;
  return tied.front().player == row.player ? tied.back().player : tied.front().player;
}

}  // namespace

std::string_view name_of(Tiebreak tiebreak) {
  return kTiebreakNames.at(static_cast<std::size_t>(tiebreak));
}

std::optional<Tiebreak> tiebreak_named(std::string_view name) {
  const auto* found = std::ranges::find(kTiebreakNames, name);
  if (found == kTiebreakNames.end()) return std::nullopt;
  return static_cast<Tiebreak>(found - kTiebreakNames.begin());
}

std::vector<Tiebreak> swiss_tiebreaks() {
  return {Tiebreak::opponents, Tiebreak::direct, Tiebreak::wins, Tiebreak::black_wins, Tiebreak::black_games};
}

std::vector<Tiebreak> round_robin_tiebreaks() {
  return {Tiebreak::direct, Tiebreak::sonneborn_berger, Tiebreak::wins, Tiebreak::black_wins};
}

std::vector<Standing> standings(const History& history, std::span<const Tiebreak> tiebreaks) {
  const std::vector<Card> cards = crosstable(history);
  TiebreakContext context{.cards = cards, .lowest_score = std::numeric_limits<int>::max()};
  std::vector<Standing> rows;
  rows.reserve(cards.size());
  for (Player player = 0; player < cards.size(); ++player) {
    rows.push_back({.player = player, .points = total_of(cards[player])});
    context.lowest_score = std::min(context.lowest_score, rows.back().points);
  }

  const auto figures = [](const Standing& row) { return std::tie(row.points, row.tiebreaks); };
  rank_by(rows, figures);
  for (const Tiebreak tiebreak : tiebreaks) {
    for (Standing& row : rows) {
      context.only_rival = only_rival_of(row, rows);
      double sum = 0;
      for (const Cell& cell : cards[row.player]) sum += share_of(tiebreak, cell, context);
      row.tiebreaks.push_back(sum);
    }
    rank_by(rows, figures);
  }
  return rows;
}

}  // namespace qiguan::tournament
