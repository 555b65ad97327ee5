#include "common/bots/xiangqi/evaluate.hpp"

#include <algorithm>

#include "common/bots/search/score.hpp"
#include "common/bots/xiangqi/survey.hpp"

namespace qiguan::xiangqi {

const Weights& tuned_weights() {
  static constexpr Weights kTuned = {{
#include "common/bots/xiangqi/weights.generated.inc"
  }};
  return kTuned;
}

[[gnu::flatten]] int evaluate(const Position& position, const Weights& weights) {
  const Survey survey(position);
  const Side mover = position.turn();
  int lead = 0;
  for (const Side side : {kRed, kBlack}) {
    int opening = 0;
    int ending = 0;
    survey.list_terms(side, [&](int term) {
      opening += weights[term].opening;
      ending += weights[term].ending;
    });
    const int worth = opening * survey.phase() + ending * (kFullPhase - survey.phase());
    lead += side == mover ? worth : -worth;
  }
  lead /= kFullPhase;

  const Side leader = lead > 0 ? mover : opponent(mover);
  if (!survey.can_mate(leader)) return 0;
  if (const auto term = survey.conversion_term(leader)) {
    lead = lead * (kFullConversion + weights[*term].ending) / kFullConversion;
  }
  return std::clamp(lead, -bots::kLargestEstimate, bots::kLargestEstimate);
}

}  // namespace qiguan::xiangqi
