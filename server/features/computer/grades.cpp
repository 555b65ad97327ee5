#include "server/features/computer/grades.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace qiguan::computer {
namespace {

// In plies: a mate in two, and a mate in four.
constexpr int kImminent = 3;
constexpr int kNear = 7;
// Beyond this lead, engines no longer count material.
constexpr int kLargestLead = 5000;

// A position as one player sees it.
struct Outlook {
  Outlook(const Evaluation& evaluation, int seat)
      : score(seat == 0 ? evaluation.score : -evaluation.score),
        plies(evaluation.ends_in.value_or(0)),
        depth(evaluation.depth) {}

  bool wins() const { return score >= kForcedScore; }
  bool loses() const { return score <= -kForcedScore; }

  int score;
  int plies;  // to a forced result
  int depth;
};

// `steps` are the least losses of an inaccuracy, a mistake and a blunder.
Grade grade_for(int loss, std::array<int, 3> steps) {
  if (loss >= steps[2]) return Grade::blunder;
  if (loss >= steps[1]) return Grade::mistake;
  return loss >= steps[0] ? Grade::inaccuracy : Grade::good;
}

// Estimates waver more as the lead grows, so a tenth of it is forgiven. A chariot is about 1000.
Grade grade_by_score(const Outlook& before, const Outlook& after) {
  const int from = std::clamp(before.score, -kLargestLead, kLargestLead);
  const int to = std::clamp(after.score, -kLargestLead, kLargestLead);
  return grade_for(from - to - std::abs(from) / 10, {300, 500, 750});
}

Grade grade_with_win_in_hand(const Outlook& before, const Outlook& after) {
  if (after.wins()) {
    if (after.plies < before.plies || before.plies > kImminent + 2) return Grade::good;
    return before.plies == 1 ? Grade::mistake : Grade::inaccuracy;
  }
  if (before.plies <= kImminent) return Grade::blunder;
  if (before.plies <= kNear) return Grade::mistake;
  // A distant win may still be there, beyond the second search.
  return before.plies <= after.depth ? Grade::inaccuracy : Grade::good;
}

Grade grade_with_loss_ahead(const Outlook& before, const Outlook& after) {
  if (!before.loses()) {
    if (after.plies <= kImminent) return Grade::blunder;
    return after.plies <= kNear ? Grade::mistake : Grade::inaccuracy;
  }
  // No player saw so distant a loss, and the grade must not depend on whether the search did.
  if (after.plies <= kImminent && before.plies > kNear + 1) return Grade::blunder;
  const int plies_given_up = before.plies - 1 - after.plies;
  if (after.plies <= kImminent) return plies_given_up >= 2 ? Grade::mistake : Grade::good;
  // The length of a distant result is only a bound, so it has to halve.
  return plies_given_up >= after.plies ? Grade::inaccuracy : Grade::good;
}

// What the chance can't tell, since it hardly moves once a side is well ahead.
Grade grade_by_outlook(const Outlook& before, const Outlook& after) {
  if (before.wins()) return grade_with_win_in_hand(before, after);
  if (after.loses()) return grade_with_loss_ahead(before, after);
  return grade_by_score(before, after);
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
    const Evaluation& after = positions[ply + 1];
    const int fall = chance_of(before.score) - chance_of(after.score);
    const int loss = best ? 0 : std::max(0, seat == 0 ? fall : -fall);
    const Grade grade =
        std::max(grade_for(loss, {6, 12, 20}), grade_by_outlook({before, seat}, {after, seat}));
    verdicts.push_back({ply, seat, moves[ply], best ? Grade::best : grade, loss});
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
