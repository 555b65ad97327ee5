#include "server/computer/grades.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace qiguan::computer {
namespace {

Grade grade_for(int loss) {
  if (loss >= 20) return Grade::blunder;
  if (loss >= 12) return Grade::mistake;
  return loss >= 6 ? Grade::inaccuracy : Grade::good;
}

}  // namespace

// The curve that the built-in evaluations are fitted to.
int chance_of(int score) {
  return static_cast<int>(std::lround(100 / (1 + std::exp(-score / 300.0))));
}

std::string_view name_of(Grade grade) {
  constexpr std::array<std::string_view, 5> kNames{"best", "good", "inaccuracy", "mistake", "blunder"};
  return kNames.at(static_cast<std::size_t>(grade));
}

std::vector<Verdict> verdicts_on(std::span<const std::string> moves, int first_seat,
                                 std::span<const Evaluation> positions) {
  std::vector<Verdict> verdicts;
  for (std::size_t ply = 0; ply < moves.size() && ply + 1 < positions.size(); ++ply) {
    const int seat = static_cast<int>((first_seat + ply) % 2);
    const Evaluation& before = positions[ply];
    // The engine's own move is no mistake, even where it sees more a ply later: it has no better one to show.
    const bool best = !before.line.empty() && before.line.front() == moves[ply];
    const int fall = chance_of(before.score) - chance_of(positions[ply + 1].score);
    const int loss = best ? 0 : std::max(0, seat == 0 ? fall : -fall);
    verdicts.push_back({ply, seat, moves[ply], best ? Grade::best : grade_for(loss), loss});
  }
  return verdicts;
}

Tally tally_of(std::span<const Verdict> verdicts, int seat) {
  const auto count = [&](Grade grade) {
    return static_cast<int>(std::ranges::count_if(
        verdicts, [&](const Verdict& verdict) { return verdict.seat == seat && verdict.grade == grade; }));
  };
  Tally tally{count(Grade::inaccuracy), count(Grade::mistake), count(Grade::blunder)};
  if (const auto moves = std::ranges::count(verdicts, seat, &Verdict::seat); moves > 0)
    tally.accuracy = static_cast<int>(100 * (count(Grade::best) + count(Grade::good)) / moves);
  return tally;
}

}  // namespace qiguan::computer
