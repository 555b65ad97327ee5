#include "common/tournament/swiss.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <tuple>
#include <utility>

#include "common/tournament/crosstable.hpp"
#include "common/tournament/matching.hpp"
#include "common/tournament/seating.hpp"

namespace qiguan::tournament {
namespace {

// What a pairing is judged by, the weightiest first: indexes into Costs.
enum Criterion : std::uint8_t {
  kBrokenRules,     // the colour limits; in round 1, team-mates meeting
  kByeScore,        // the bye goes to the lowest scorer
  kScoreGaps,       // squared, so that two small floats are better than one large one
  kByeSeed,         // and among those to the worst seed
  kRepeatedFloats,  // earlier floats in the same direction
  kColourClashes,   // both are due the same seat
  kSeedOrder,       // a group's top half meets its bottom half in order, and floaters meet their nearest
};

struct Candidate {
  Entrant entrant;
  SeatHistory seats;
  int score = 0;
  std::vector<Player> opponents;  // sorted
  bool had_bye = false;
  std::uint32_t floats_down = 0;
  std::uint32_t floats_up = 0;
  std::size_t group_size = 0;  // of entrants with this score
};

Candidate candidate_for(const Entrant& entrant, const std::vector<Card>& cards) {
  const Card& card = cards.at(entrant.player);
  Candidate candidate{.entrant = entrant, .seats = SeatHistory(card), .score = total_of(card)};
  for (std::size_t round = 0; round < card.size(); ++round) {
    const Cell& cell = card[round];
    if (cell.kind == Cell::Kind::bye && cell.points == kWinPoints) candidate.had_bye = true;
    if (!cell.has_opponent()) continue;
    candidate.opponents.push_back(cell.opponent);
    const Cell& theirs = cards[cell.opponent][round];
    const int lead = (cell.total - cell.points) - (theirs.total - theirs.points);
    if (lead != 0) ++(lead > 0 ? candidate.floats_down : candidate.floats_up);
  }
  std::ranges::sort(candidate.opponents);
  return candidate;
}

// By score, then by seed.
std::vector<Candidate> field_of(const History& history, const std::vector<Entrant>& entrants) {
  const std::vector<Card> cards = crosstable(history);
  std::vector<Candidate> field;
  field.reserve(entrants.size());
  for (const Entrant& entrant : entrants) field.push_back(candidate_for(entrant, cards));
  const auto place = [](const Candidate& candidate) {
    return std::pair(-candidate.score, candidate.entrant.player);
  };
  std::ranges::sort(field, {}, place);
  if (std::ranges::adjacent_find(field, {}, place) != field.end())
    throw std::invalid_argument("An entrant is listed twice.");
  for (Candidate& candidate : field) {
    candidate.group_size =
        std::ranges::equal_range(field, candidate.score, std::greater(), &Candidate::score).size();
  }
  return field;
}

std::uint32_t squared(std::int64_t number) {
  return static_cast<std::uint32_t>(number * number);
}

// The two candidates with the better seed first.
std::pair<const Candidate&, const Candidate&> by_seed(const Candidate& one, const Candidate& other) {
  return std::minmax(
      one, other, [](const Candidate& a, const Candidate& b) { return a.entrant.player < b.entrant.player; });
}

// `distance` is how many places `lower` stands below `upper` in the field.
Costs costs_of_pair(const Candidate& upper, const Candidate& lower, std::size_t distance,
                    std::size_t round_number) {
  const auto [better, worse] = by_seed(upper, lower);
  const Seating seating = seating_of(better.seats, worse.seats, round_number);
  const bool team_mates = round_number == 1 && upper.entrant.team && upper.entrant.team == lower.entrant.team;
  const bool clash = upper.seats.due() && upper.seats.due() == lower.seats.due();
  const bool floats = upper.score != lower.score;
  const std::size_t ideal_distance = floats ? 0 : upper.group_size / 2;

  Costs costs{};
  costs[kBrokenRules] = seating.broken_limits + (team_mates ? 1 : 0);
  costs[kScoreGaps] = squared(upper.score - lower.score);
  costs[kRepeatedFloats] = floats ? upper.floats_down + lower.floats_up : 0;
  costs[kColourClashes] = (clash ? 1 : 0) + (seating.against_claim ? 2 : 0);
  // Aims half a place beyond the ideal, so that 1-4 and 2-3 are preferred to 1-2 and 3-4.
  const std::int64_t excess = static_cast<std::int64_t>(distance) - static_cast<std::int64_t>(ideal_distance);
  costs[kSeedOrder] = squared(2 * excess - 1);
  return costs;
}

// Nodes are places in the field. Of an odd number, whoever is matched with one more node has the bye.
std::vector<Edge> allowed_pairs(const std::vector<Candidate>& field, std::size_t round_number) {
  std::vector<Edge> edges;
  for (std::size_t upper = 0; upper < field.size(); ++upper) {
    for (std::size_t lower = upper + 1; lower < field.size(); ++lower) {
      if (std::ranges::binary_search(field[upper].opponents, field[lower].entrant.player)) continue;
      edges.push_back({upper, lower, costs_of_pair(field[upper], field[lower], lower - upper, round_number)});
    }
    if (field.size() % 2 == 0 || field[upper].had_bye) continue;
    Costs costs{};
    costs[kByeScore] = static_cast<std::uint32_t>(field[upper].score - field.back().score);
    costs[kByeSeed] = static_cast<std::uint32_t>(field.size() - 1 - upper);
    edges.push_back({upper, field.size(), costs});
  }
  return edges;
}

Board board_of(Player better, Player worse, bool better_first) {
  return {.players = better_first ? std::array{better, worse} : std::array{worse, better}};
}

}  // namespace

std::optional<Round> pair_swiss(const History& history, const std::vector<Entrant>& entrants) {
  if (entrants.size() > kMaxSwissPlayers) throw std::invalid_argument("There are too many entrants to pair.");
  if (entrants.size() < 2) return std::nullopt;
  const std::size_t round_number = history.rounds.size() + 1;
  const std::vector<Candidate> field = field_of(history, entrants);
  const auto matched = cheapest_matching(field.size() + field.size() % 2, allowed_pairs(field, round_number));
  if (!matched) return std::nullopt;
  const std::vector<std::size_t>& mates = *matched;

  Round round;
  std::vector<std::size_t> uppers;
  for (std::size_t place = 0; place < field.size(); ++place) {
    if (mates[place] == field.size()) {
      round.byes.push_back({.player = field[place].entrant.player});
    } else if (place < mates[place]) {
      uppers.push_back(place);
    }
  }
  std::ranges::sort(uppers, {}, [&](std::size_t upper) {
    return std::tuple(-field[upper].score, -field[mates[upper]].score, upper);
  });
  for (const std::size_t upper : uppers) {
    const auto [better, worse] = by_seed(field[upper], field[mates[upper]]);
    const bool better_first = round_number == 1
                                  ? round.boards.size() % 2 == 0
                                  : seating_of(better.seats, worse.seats, round_number).better_first;
    round.boards.push_back(board_of(better.entrant.player, worse.entrant.player, better_first));
  }
  return round;
}

Board seat_pair(const History& history, Player one, Player other) {
  const std::vector<Card> cards = crosstable(history);
  const auto [better, worse] = std::minmax(one, other);
  const Seating seating =
      seating_of(SeatHistory(cards.at(better)), SeatHistory(cards.at(worse)), history.rounds.size() + 1);
  return board_of(better, worse, seating.better_first);
}

}  // namespace qiguan::tournament
