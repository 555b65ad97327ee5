#include "common/bots/xiangqi/path.hpp"

#include "common/xiangqi/repetition.hpp"

namespace qiguan::xiangqi {

Path::Path(const Position& start, std::span<const Move> moves, Rule rule) : position_(start), rule_(rule) {
  steps_.reserve(moves.size() + bots::kMaxPly);
  for (const Move move : moves) play(move);
  root_ = static_cast<int>(steps_.size());
  // A game that is played on past the limit has an arbiter who allows more.
  if (position_.quiet_plies() >= kQuietPlyLimit) quiet_limit_ += position_.quiet_plies();
}

std::optional<Side> Path::offender_in_last(int plies) const {
  std::vector<Move> cycle(plies);
  std::ranges::transform(std::span(steps_).last(plies), cycle.begin(),
                         [](const Step& step) { return step.undo.move; });
  const std::optional<Offence> offence = judge_cycle(position_, cycle);
  return offence ? std::optional(offence->offender) : std::nullopt;
}

int Path::ply_of_first_occurrence() const {
  const auto recent = std::span(steps_).last(std::min(reach(), kQuietPlyLimit));
  const auto first = std::ranges::find(recent, position_.key(), &Step::key_before);
  return ply() - static_cast<int>(recent.end() - first);
}

std::optional<int> Path::repetition_score() const {
  // Not a forced result's score, since it holds for this path only.
  constexpr int kOffence = bots::kLargestEstimate;
  int occurrences = 1;
  for (int ago = 4; ago <= std::min(reach(), kQuietPlyLimit); ago += 2) {
    if (steps_[steps_.size() - ago].key_before != position_.key()) continue;
    const bool within_search = ago < ply();
    if (++occurrences < 3 && !within_search) continue;
    const std::optional<Side> offender = offender_in_last(ago);
    // What was worth repeating once within the search would be repeated again.
    if (!offender) return 0;
    // An offence is none yet: a round of checks after one of chases makes the whole a draw.
    if (occurrences < 3) continue;
    if (*offender != position_.turn()) return kOffence;
    if (within_search || rule_ == Rule::wxf) return -kOffence;
    break;  // the offender may still vary
  }
  return std::nullopt;
}

}  // namespace qiguan::xiangqi
