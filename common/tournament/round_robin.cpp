#include "common/tournament/round_robin.hpp"

#include <stdexcept>
#include <utility>

namespace qiguan::tournament {

std::size_t round_robin_rounds(std::size_t players, std::size_t cycles) {
  return players < 2 ? 0 : (players + players % 2 - 1) * cycles;
}

// All but the last seed stand in a circle. One of them meets the last seed, or rests if there is none, and
// the others pair off across the circle from there.
Round round_robin_round(std::size_t players, std::size_t index) {
  if (players < 2) throw std::invalid_argument("A round robin needs two players.");
  const std::size_t circle = round_robin_rounds(players);
  const std::size_t turn = index % circle;
  const Player pivot = turn * (circle + 1) / 2 % circle;

  Round round;
  if (circle == players) {
    round.byes.push_back({.player = pivot, .points = 0});
  } else {
    round.boards.push_back(
        {.players = turn % 2 == 0 ? std::array{pivot, circle} : std::array{circle, pivot}});
  }
  for (std::size_t step = 1; step <= circle / 2; ++step) {
    round.boards.push_back({.players = {(pivot + step) % circle, (pivot + circle - step) % circle}});
  }
  if (index / circle % 2 == 1) {
    for (Board& board : round.boards) std::swap(board.players[0], board.players[1]);
  }
  return round;
}

}  // namespace qiguan::tournament
