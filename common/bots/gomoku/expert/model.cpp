#include "common/bots/gomoku/expert/model.hpp"

namespace qiguan::gomoku::expert {
namespace {

constexpr std::array<std::int16_t, kRoleCount* kWeightsPerRole> kTrainedWeights = {
#include "common/bots/gomoku/expert/weights.generated.inc"
};

std::int16_t in_parts(int parts, int stored) {
  return static_cast<std::int16_t>((stored * parts + (stored < 0 ? -kStoredParts : kStoredParts) / 2) /
                                   kStoredParts);
}

Units sum_of_inputs(std::span<const std::int16_t> weights, int first, std::span<const int> offsets) {
  Units units;
  for (int unit = 0; unit < Units::kCount; ++unit) {
    int sum = 0;
    for (const int offset : offsets) sum += weights[(first + offset) * Units::kCount + unit];
    units.set(unit, in_parts(Units::kParts, sum));
  }
  return units;
}

std::int16_t sum_of_cues(std::span<const std::int16_t> weights, int first, std::span<const int> offsets) {
  int sum = 0;
  for (const int offset : offsets) sum += weights[kInputCount * Units::kCount + first + offset];
  return in_parts(Model::kRatingParts, sum);
}

// A lower cross with the same patterns in another order, or else the cross itself.
int reordered(int cross) {
  for (int line = 0; line + 1 < kDirectionCount; ++line) {
    const int first = pattern_in(cross, line);
    const int second = pattern_in(cross, line + 1);
    if (first < second) return cross ^ ((first ^ second) * 0x11) << 4 * line;
  }
  return cross;
}

template <Role role>
const Model* trained_model() {
  static const Model kModel(kTrainedWeights, role);
  return &kModel;
}

}  // namespace

Model::Model(std::span<const std::int16_t> weights, Role role) : entries_(kCrossCount) {
  weights = weights.subspan(static_cast<std::size_t>(role) * kWeightsPerRole, kWeightsPerRole);
  for (int index = 0; index < kInputCount; ++index) inputs_[index] = sum_of_inputs(weights, 0, {&index, 1});
  for (int index = 0; index < kCueCount; ++index) cues_[index] = sum_of_cues(weights, 0, {&index, 1});

  std::vector<int> terms;
  for (int cross = 0; cross < kCrossCount; ++cross) {
    if (const int earlier = reordered(cross); earlier != cross) {
      entries_[cross] = entries_[earlier];
      continue;
    }
    terms.clear();
    list_cross_terms(cross, [&](int term) { terms.push_back(term); });
    const Grading grading = grading_of(cross, role == kRenjuBlack);
    entries_[cross] = {static_cast<std::uint16_t>(worths_.size()), sum_of_cues(weights, kAttack, terms),
                       sum_of_cues(weights, kDefence, terms), grading.grade, grading.may_be_foul};
    worths_.push_back({sum_of_inputs(weights, kOnMove, terms), sum_of_inputs(weights, kWaiting, terms)});
  }
}

Models trained_models(Rule rule) {
  if (rule == Rule::renju) return {trained_model<kRenjuBlack>(), trained_model<kRenjuWhite>()};
  return {trained_model<kEitherColour>(), trained_model<kEitherColour>()};
}

}  // namespace qiguan::gomoku::expert
