#include "common/puzzles/opinion.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

namespace qiguan::puzzles {
namespace {

constexpr std::uint64_t kThoroughNodes = 150'000;
constexpr std::uint64_t kQuickNodes = 30'000;

bots::Analysis analyse_after(const Puzzle& puzzle, std::span<const std::string> moves, std::uint64_t nodes) {
  constexpr std::size_t kTableBytes = 2 << 20;
  const bots::Situation situation{puzzle.game, puzzle.rule, puzzle.fen, {moves.begin(), moves.end()}};
  return bots::Analyst(kTableBytes).analyse(situation, {.nodes = nodes});
}

// For the side that makes the move. Beyond a certain lead, any way to win is as good as another.
int score_of(const Puzzle& puzzle, const std::string& move) {
  constexpr int kWinningLead = 3000;
  return std::clamp(-analyse_after(puzzle, {&move, 1}, kThoroughNodes).score, -kWinningLead, kWinningLead);
}

}  // namespace

std::string engines_move(const Puzzle& puzzle) {
  return analyse_after(puzzle, {}, 2 * kThoroughNodes).line.at(0);
}

// The margin is about the least that a review calls an inaccuracy, and grows with the lead as estimates
// waver.
bool is_as_good(const Puzzle& puzzle, const std::string& move) {
  constexpr int kMargin = 70;
  const int best = score_of(puzzle, puzzle.line.front());
  return score_of(puzzle, move) >= best - kMargin - std::abs(best) / 10;
}

bots::Analysis analyse_reply(const Puzzle& puzzle, std::span<const std::string> moves) {
  return analyse_after(puzzle, moves, kQuickNodes);
}

}  // namespace qiguan::puzzles
