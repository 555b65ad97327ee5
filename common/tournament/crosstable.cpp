#include "common/tournament/crosstable.hpp"

#include <algorithm>

namespace qiguan::tournament {

std::vector<Card> crosstable(const History& history) {
  std::vector<Card> cards(history.players, Card(history.rounds.size()));
  for (std::size_t index = 0; index < history.rounds.size(); ++index) {
    const Round& round = history.rounds[index];
    for (std::size_t place = 0; place < round.boards.size(); ++place) {
      const Board& board = round.boards[place];
      for (std::size_t seat = 0; seat < 2; ++seat) {
        cards.at(board.players[seat])[index] = {
            .kind = board.result == Result::pending ? Cell::Kind::pending : Cell::Kind::played,
            .opponent = board.players[1 - seat],
            .seat = seat,
            .board = place,
            .forfeit = board.forfeit,
            .points = points_of(board.result, seat)};
      }
    }
    for (const Bye& bye : round.byes)
      cards.at(bye.player)[index] = {.kind = Cell::Kind::bye, .points = bye.points};
  }
  for (Card& card : cards) {
    int total = 0;
    for (Cell& cell : card) cell.total = total += cell.points;
  }
  return cards;
}

int total_of(const Card& card) {
  return card.empty() ? 0 : card.back().total;
}

std::size_t forfeits_running(const Card& card) {
  const auto other = std::find_if_not(card.rbegin(), card.rend(), [](const Cell& cell) {
    return cell.kind == Cell::Kind::played && cell.forfeit && cell.points == 0;
  });
  return static_cast<std::size_t>(other - card.rbegin());
}

}  // namespace qiguan::tournament
