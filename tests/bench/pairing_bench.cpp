// Times Swiss pairing and standings through a whole tournament: pairing_bench [players] [rounds]

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <string>
#include <vector>

#include "common/tournament/standings.hpp"
#include "common/tournament/swiss.hpp"

namespace {

using namespace qiguan::tournament;

constexpr double kLimitMs = 2000;

double milliseconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) {
  History history{.players = argc > 1 ? std::stoul(argv[1]) : kMaxSwissPlayers};
  const std::size_t rounds = argc > 2 ? std::stoul(argv[2]) : 30;
  std::vector<Entrant> entrants(history.players);
  for (Player player = 0; player < entrants.size(); ++player) entrants[player] = {player, player % 25};

  std::mt19937 random(1);
  double slowest_ms = 0;
  while (history.rounds.size() < rounds) {
    const auto start = std::chrono::steady_clock::now();
    auto round = pair_swiss(history, entrants);
    const double took_ms = milliseconds_since(start);
    if (!round) break;
    slowest_ms = std::max(slowest_ms, took_ms);
    for (Board& board : round->boards) board.result = static_cast<Result>(1 + random() % 3);
    history.rounds.push_back(*round);
  }

  const auto start = std::chrono::steady_clock::now();
  const std::size_t ranked = standings(history, swiss_tiebreaks()).size();
  std::printf("%zu players, %zu rounds: the slowest pairing took %.0f ms, the final standings %.1f ms\n",
              ranked, history.rounds.size(), slowest_ms, milliseconds_since(start));
  return slowest_ms < kLimitMs ? 0 : 1;
}
