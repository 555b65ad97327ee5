#include "common/tournament/swiss.hpp"

#include <algorithm>
#include <catch2/catch.hpp>
#include <numeric>
#include <random>
#include <stdexcept>
#include <string>

#include "common/tournament/crosstable.hpp"

namespace qiguan::tournament {
namespace {

std::vector<Entrant> everyone(std::size_t players) {
  std::vector<Entrant> entrants(players);
  for (Player player = 0; player < players; ++player) entrants[player].player = player;
  return entrants;
}

// What the rules ask of a pairing, worked out apart from the code under test.
class Referee {
 public:
  // Broken colour limits, the score of who has the bye, and the squared gaps between scores. Less is better.
  using Faults = std::array<int, 3>;

  explicit Referee(const History& history) : cards_(crosstable(history)) {}

  bool have_met(Player one, Player other) const {
    return std::ranges::any_of(
        cards_[one], [&](const Cell& cell) { return cell.has_opponent() && cell.opponent == other; });
  }

  bool had_bye(Player player) const {
    return std::ranges::any_of(cards_[player], [](const Cell& cell) { return cell.kind == Cell::Kind::bye; });
  }

  Faults faults_of(const Round& round) const {
    Faults faults{};
    for (const Board& board : round.boards) {
      const int gap = total_of(cards_[board.players[0]]) - total_of(cards_[board.players[1]]);
      faults[0] += broken_limits(board.players[0], board.players[1]);
      faults[2] += gap * gap;
    }
    for (const Bye& bye : round.byes) faults[1] += total_of(cards_[bye.player]);
    return faults;
  }

  // Tries every pairing.
  std::optional<Faults> fewest_faults(const std::vector<Player>& waiting, const Round& so_far = {}) const {
    if (waiting.empty()) return faults_of(so_far);
    std::optional<Faults> best;
    // The first player is taken with each of the others, and with itself for the bye.
    for (const Player mate : waiting) {
      const Player first = waiting.front();
      Round round = so_far;
      if (mate == first) {
        if (waiting.size() % 2 == 0 || had_bye(first)) continue;
        round.byes.push_back({first});
      } else {
        if (have_met(first, mate)) continue;
        const bool in_order = broken_limits(first, mate) <= broken_limits(mate, first);
        round.boards.push_back({in_order ? std::array{first, mate} : std::array{mate, first}});
      }
      std::vector<Player> rest(waiting.begin() + 1, waiting.end());
      std::erase(rest, mate);
      const auto faults = fewest_faults(rest, round);
      if (faults && (!best || *faults < *best)) best = faults;
    }
    return best;
  }

 private:
  int broken_limits(Player red, Player black) const {
    return breaks_limit(red, 'R') + breaks_limit(black, 'B');
  }

  int breaks_limit(Player player, char colour) const {
    std::string colours;
    for (const Cell& cell : cards_[player]) {
      if (cell.has_opponent()) colours += cell.seat == 0 ? 'R' : 'B';
    }
    colours += colour;
    const auto surplus = 2 * std::ranges::count(colours, colour) - std::ssize(colours);
    return colours.ends_with(std::string(3, colour)) || surplus >= 3 ? 1 : 0;
  }

  std::vector<Card> cards_;
};

void check_legal(const Round& round, const Referee& referee, const std::vector<Player>& present) {
  std::vector<Player> placed;
  bool repeated = false;
  for (const Board& board : round.boards) {
    repeated |= referee.have_met(board.players[0], board.players[1]);
    placed.insert(placed.end(), board.players.begin(), board.players.end());
  }
  for (const Bye& bye : round.byes) {
    repeated |= referee.had_bye(bye.player);
    placed.push_back(bye.player);
  }
  std::ranges::sort(placed);
  REQUIRE_FALSE(repeated);
  REQUIRE(placed == present);
  REQUIRE(round.byes.size() == present.size() % 2);
}

void play_at_random(History& history, Round round, std::mt19937& random) {
  for (Board& board : round.boards) board.result = static_cast<Result>(1 + random() % 4);
  history.rounds.push_back(std::move(round));
}

// Players 0 and 1 with these colours, against others.
History with_colours(const std::string& first, const std::string& second) {
  History history{.players = 4, .rounds = std::vector<Round>(first.size())};
  for (const Player player : {0, 1}) {
    const std::string& colours = player == 0 ? first : second;
    for (std::size_t round = 0; round < colours.size(); ++round) {
      if (colours[round] == '-') continue;
      const auto seats =
          colours[round] == 'R' ? std::array{player, player + 2} : std::array{player + 2, player};
      history.rounds[round].boards.push_back({seats, Result::draw});
    }
  }
  return history;
}

}  // namespace

TEST_CASE("Round 1 sets the top half against the bottom half, with the better seed first on odd boards") {
  const std::size_t players = GENERATE(2, 3, 24, 25, 101);
  const Round round = pair_swiss({.players = players}, everyone(players)).value();
  const std::size_t half = players / 2;
  Round expected;
  for (Player top = 0; top < half; ++top) {
    expected.boards.push_back({top % 2 == 0 ? std::array{top, top + half} : std::array{top + half, top}});
  }
  if (players % 2 == 1) expected.byes.push_back({players - 1, kWinPoints});
  CHECK(round == expected);
}

TEST_CASE("Team-mates are kept apart in round 1 where they can be") {
  std::vector<Entrant> entrants = everyone(8);
  for (Entrant& entrant : entrants) entrant.team = entrant.player % 4;
  const Round round = pair_swiss({.players = 8}, entrants).value();
  for (const Board& board : round.boards) CHECK(board.players[0] % 4 != board.players[1] % 4);

  for (Entrant& entrant : entrants) entrant.team = 0;
  CHECK(pair_swiss({.players = 8}, entrants) == pair_swiss({.players = 8}, everyone(8)));
}

TEST_CASE("Winners meet winners on the top boards, with colours changed") {
  History history{.players = 8};
  history.rounds.push_back({.boards = {{{0, 4}, Result::first_wins},
                                       {{5, 1}, Result::second_wins},
                                       {{2, 6}, Result::first_wins},
                                       {{7, 3}, Result::second_wins}}});
  const Round expected{.boards = {{{3, 0}}, {{1, 2}}, {{4, 7}}, {{6, 5}}}};
  CHECK(pair_swiss(history, everyone(8)) == expected);
}

TEST_CASE("Whoever has floated down is spared the next float") {
  // Players 0 to 2 end with 4 points, and 3 with 2. Player 2, who would float by seed, did so in round 2.
  History history{.players = 12};
  history.rounds.push_back({.boards = {{{0, 4}, Result::first_wins},
                                       {{1, 5}, Result::first_wins},
                                       {{2, 6}, Result::first_wins},
                                       {{3, 7}, Result::first_wins}},
                            .byes = {{8}, {9}, {11}}});
  history.rounds.push_back({.boards = {{{8, 0}, Result::second_wins},
                                       {{9, 1}, Result::second_wins},
                                       {{10, 2}, Result::second_wins},
                                       {{11, 3}, Result::first_wins}}});
  CHECK(pair_swiss(history, everyone(4)).value().boards.back().players == std::array<Player, 2>{1, 3});

  history.rounds.front().byes.push_back({10});
  CHECK(pair_swiss(history, everyone(4)).value().boards.back().players == std::array<Player, 2>{2, 3});
}

TEST_CASE("The first move goes by the colour rules in their order") {
  const auto first_of = [](const std::string& better, const std::string& worse) {
    return seat_pair(with_colours(better, worse), 1, 0).players[0];
  };
  CHECK(first_of("RBR", "BRB") == 1);    // fewer Reds less Blacks
  CHECK(first_of("RBRB", "RRBB") == 1);  // the longer run of Blacks
  CHECK(first_of("BRRB", "RBRB") == 1);  // Black when they last differed
  CHECK(first_of("RB", "RB") == 0);      // the better seed in odd rounds
  CHECK(first_of("RBR", "RBR") == 1);
  CHECK(first_of("BBRR", "RR-B") == 1);  // but never a third Red running
}

TEST_CASE("Small fields get the best pairing that a search of all finds, or none if there is none") {
  std::mt19937 random(16);
  int dead_ends = 0;
  int forced_colours = 0;
  for (int trial = 0; trial < 150; ++trial) {
    History history{.players = 3 + random() % 7};
    while (true) {
      INFO("trial " << trial << ", round " << history.rounds.size() + 1);
      std::vector<Entrant> entrants = everyone(history.players);
      if (random() % 4 == 0) entrants.erase(entrants.begin() + static_cast<int>(random() % entrants.size()));
      std::vector<Player> present(entrants.size());
      std::ranges::transform(entrants, present.begin(), &Entrant::player);
      std::ranges::shuffle(entrants, random);

      const Referee referee(history);
      const auto best = referee.fewest_faults(present);
      const auto round = pair_swiss(history, entrants);
      REQUIRE(round.has_value() == best.has_value());
      if (!round || !best) {
        dead_ends += history.rounds.size() + 1 < history.players ? 1 : 0;
        break;
      }
      check_legal(*round, referee, present);
      REQUIRE(referee.faults_of(*round) == *best);
      forced_colours += best->front();
      play_at_random(history, *round, random);
    }
  }
  // The trials reach the hard cases.
  CHECK(dead_ends > 0);
  CHECK(forced_colours > 0);
}

TEST_CASE("Large fields keep every rule through eleven rounds") {
  const std::size_t players = GENERATE(24, 61, 100);
  std::mt19937 random(players);
  std::vector<Player> present(players);
  std::iota(present.begin(), present.end(), 0);
  History history{.players = players};
  while (history.rounds.size() < 11) {
    const Referee referee(history);
    const Round round = pair_swiss(history, everyone(players)).value();
    check_legal(round, referee, present);
    REQUIRE(referee.faults_of(round).front() == 0);
    play_at_random(history, round, random);
  }
}

TEST_CASE("A field that cannot be paired is refused") {
  CHECK_FALSE(pair_swiss({.players = 1}, everyone(1)));
  CHECK_THROWS_AS(pair_swiss({.players = 501}, everyone(501)), std::invalid_argument);
  CHECK_THROWS_AS(pair_swiss({.players = 2}, {Entrant{1}, Entrant{1}}), std::invalid_argument);
  CHECK_THROWS_AS(pair_swiss({.players = 2}, everyone(3)), std::out_of_range);
}

}  // namespace qiguan::tournament
