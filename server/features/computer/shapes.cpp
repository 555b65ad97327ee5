#include "server/features/computer/shapes.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "server/features/computer/grades.hpp"

namespace qiguan::computer {
namespace {

// The moves of an opening rule aim at an even game and not at the best, so they pass ungraded.
std::vector<Verdict> verdicts_by_seat(const Subject& subject, std::span<const Evaluation> positions) {
  const std::span moves(subject.game.moves);
  const std::size_t opened = subject.opening_seats.size();
  std::vector<Verdict> verdicts;
  for (std::size_t ply = 0; ply < opened && ply + 1 < positions.size(); ++ply)
    verdicts.push_back({ply, subject.opening_seats[ply], moves[ply]});
  if (positions.size() <= opened) return verdicts;
  for (Verdict& verdict : verdicts_on(moves.subspan(opened), subject.first_side, positions.subspan(opened))) {
    verdict.ply += opened;
    if (subject.sides_swapped) verdict.seat = 1 - verdict.seat;
    verdicts.push_back(std::move(verdict));
  }
  return verdicts;
}

}  // namespace

void write_analysis(rpc::JsonWriter& out, const Evaluation& evaluation) {
  out.field("score", evaluation.score).field("chance", chance_of(evaluation.score));
  out.field("ends_in", evaluation.ends_in)
      .field("line", evaluation.line)
      .field("notation", evaluation.notation);
  out.field("depth", evaluation.depth).field("engine", evaluation.engine);
}

void write_review(rpc::JsonWriter& out, const Subject& subject, const Review& review) {
  constexpr std::array<std::string_view, 3> kStatusNames{"none", "running", "done"};
  out.field("status", kStatusNames.at(static_cast<std::size_t>(review.status)));
  out.field("done", review.positions.size()).field("total", subject.positions());
  out.objects("positions", review.positions,
              [&](const Evaluation& position) { write_analysis(out, position); });

  const auto verdicts = verdicts_by_seat(subject, review.positions);
  const std::size_t ungraded = std::min(subject.opening_seats.size(), verdicts.size());
  out.objects("moves", verdicts, [&](const Verdict& verdict) {
    out.field("ply", verdict.ply).field("seat", verdict.seat).field("move", verdict.move);
    out.field("grade", name_of(verdict.grade)).field("loss", verdict.loss);
    if (verdict.ply < ungraded) out.field("opening", true);
  });
  const auto graded = std::span(verdicts).subspan(ungraded);
  const std::array tallies{tally_of(graded, 0), tally_of(graded, 1)};
  out.objects("seats", tallies, [&](const Tally& tally) {
    out.field("inaccuracies", tally.inaccuracies).field("mistakes", tally.mistakes);
    out.field("blunders", tally.blunders).field("accuracy", tally.accuracy);
  });
}

}  // namespace qiguan::computer
