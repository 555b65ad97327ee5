#include "server/features/computer/shapes.hpp"

#include <array>

#include "server/features/computer/grades.hpp"

namespace qiguan::computer {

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

  const auto verdicts = verdicts_on(subject.game.moves, subject.first_seat, review.positions);
  out.objects("moves", verdicts, [&](const Verdict& verdict) {
    out.field("ply", verdict.ply).field("seat", verdict.seat).field("move", verdict.move);
    out.field("grade", name_of(verdict.grade)).field("loss", verdict.loss);
  });
  const std::array tallies{tally_of(verdicts, 0), tally_of(verdicts, 1)};
  out.objects("seats", tallies, [&](const Tally& tally) {
    out.field("inaccuracies", tally.inaccuracies).field("mistakes", tally.mistakes);
    out.field("blunders", tally.blunders).field("accuracy", tally.accuracy);
  });
}

}  // namespace qiguan::computer
