#include "common/tournament/standings.hpp"

#include <catch2/catch.hpp>
#include <tuple>
#include <utility>

#include "common/tournament/crosstable.hpp"

namespace qiguan::tournament {
namespace {

// Points: 5, 3, 3, 2 and 3.
History five_players() {
  History history{.players = 5, .rounds = std::vector<Round>(3)};
  history.rounds[0] = {.boards = {{{0, 2}, Result::first_wins}, {{3, 1}, Result::second_wins}},
                       .byes = {{4}}};
  history.rounds[1] = {.boards = {{{1, 0}, Result::draw}, {{4, 2}, Result::draw}}, .byes = {{3}}};
  history.rounds[2] = {.boards = {{{0, 4}, Result::first_wins}, {{2, 1}, Result::first_wins, true}}};
  return history;
}

std::vector<double> values_by_seed(const History& history, const std::vector<Tiebreak>& tiebreaks) {
  std::vector<double> values(history.players);
  for (const Standing& row : standings(history, tiebreaks)) values.at(row.player) = row.tiebreaks.back();
  return values;
}

using Places = std::vector<std::pair<std::size_t, Player>>;

Places places_of(const History& history, const std::vector<Tiebreak>& tiebreaks) {
  Places places;
  for (const Standing& row : standings(history, tiebreaks)) places.emplace_back(row.rank, row.player);
  return places;
}

}  // namespace

TEST_CASE("Each tie-break has its worked value") {
  using Values = std::vector<double>;
  const History history = five_players();
  CHECK(values_by_seed(history, {Tiebreak::opponents}) == Values{9, 10, 11, 5, 10});
  CHECK(values_by_seed(history, {Tiebreak::wins}) == Values{2, 1, 1, 1, 1});
  CHECK(values_by_seed(history, {Tiebreak::black_wins}) == Values{0, 1, 0, 0, 0});
  CHECK(values_by_seed(history, {Tiebreak::black_games}) == Values{1, 2, 2, 0, 1});
  CHECK(values_by_seed(history, {Tiebreak::progressive}) == Values{10, 8, 4, 4, 8});
  CHECK(values_by_seed(history, {Tiebreak::sonneborn_berger}) == Values{7.5, 4.5, 4.5, 0, 1.5});
}

TEST_CASE("The game between them counts only when exactly two are tied so far") {
  CHECK(values_by_seed(five_players(), {Tiebreak::direct}) == std::vector<double>(5));
  CHECK(values_by_seed(five_players(), {Tiebreak::black_games, Tiebreak::direct}) ==
        std::vector<double>{0, 0, 2, 0, 0});
}

TEST_CASE("Tie-breaks rank in their order, and those still tied share a rank") {
  CHECK(places_of(five_players(), swiss_tiebreaks()) == Places{{1, 0}, {2, 2}, {3, 1}, {4, 4}, {5, 3}});
  CHECK(places_of(five_players(), round_robin_tiebreaks()) == Places{{1, 0}, {2, 1}, {3, 2}, {4, 4}, {5, 3}});
  CHECK(places_of(five_players(), {Tiebreak::progressive}) == Places{{1, 0}, {2, 1}, {2, 4}, {4, 2}, {5, 3}});
  CHECK(places_of({.players = 2}, swiss_tiebreaks()) == Places{{1, 0}, {1, 1}});
}

TEST_CASE("A running game and a rest add nothing") {
  History history = five_players();
  history.rounds.push_back({.boards = {{{3, 0}}}, .byes = {{1, 0}}});
  for (const Tiebreak tiebreak : swiss_tiebreaks())
    CHECK(values_by_seed(history, {tiebreak}) == values_by_seed(five_players(), {tiebreak}));
}

TEST_CASE("The crosstable tells each round from the player's side") {
  History history = five_players();
  const std::vector<Card> cards = crosstable(history);
  const Cell& lost = cards[1][2];
  CHECK(std::tuple(lost.opponent, lost.seat, lost.board, lost.forfeit, lost.points, lost.total) ==
        std::tuple(2U, 1U, 1U, true, 0, 3));
  CHECK(cards[3][1].kind == Cell::Kind::bye);
  CHECK(cards[3][2].kind == Cell::Kind::missed);

  history.rounds.push_back({.boards = {{{1, 2}, Result::both_lose, true}}});
  CHECK(forfeits_running(crosstable(history)[1]) == 2);
  CHECK(forfeits_running(crosstable(history)[2]) == 1);
  CHECK(forfeits_running(crosstable(history)[0]) == 0);
}

TEST_CASE("Results and tie-breaks have their names") {
  CHECK(result_named("0-0") == Result::both_lose);
  CHECK(name_of(Result::draw) == "1/2-1/2");
  CHECK(tiebreak_named("sonneborn_berger") == Tiebreak::sonneborn_berger);
  CHECK(name_of(Tiebreak::black_games) == "black_games");
  CHECK_FALSE(result_named("2-0"));
  CHECK_FALSE(tiebreak_named(""));
}

}  // namespace qiguan::tournament
