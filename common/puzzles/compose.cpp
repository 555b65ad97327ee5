#include "common/puzzles/compose.hpp"

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "common/puzzles/judge.hpp"
#include "common/puzzles/opinion.hpp"
#include "common/puzzles/solver.hpp"
#include "common/puzzles/themes.hpp"

namespace qiguan::puzzles {
namespace {

constexpr std::uint64_t kSearchNodes = 100'000;
constexpr std::uint64_t kShortestProofNodes = kJudgeNodes / 4;
constexpr int kLongestQuietMate = 4;

using Line = std::vector<std::string>;

Line line_to(Goal goal, Puzzle draft, int within, std::uint64_t nodes, Breadth breadth) {
  draft.goal = goal;
  try {
    return solve(*make_solver(draft, nodes, breadth), within);
  } catch (const OutOfNodes&) {
    return {};
  }
}

struct Mates {
  Line forcing;
  Line shortest;
};

Mates mates_in(const Puzzle& draft) {
  Line forcing = line_to(Goal::mate, draft, kLongestMate, kSearchNodes, Breadth::forcing);
  const int within = forcing.empty() ? kLongestQuietMate : static_cast<int>(forcing.size() + 1) / 2;
  const std::uint64_t nodes = forcing.empty() ? 2 * kSearchNodes : kShortestProofNodes;
  return {std::move(forcing), line_to(Goal::mate, draft, within, nodes, Breadth::all)};
}

Puzzle finished(Puzzle draft, Goal goal, Line line) {
  draft.goal = goal;
  draft.line = std::move(line);
  describe(draft);
  return draft;
}

}  // namespace

Puzzle compose(Puzzle draft) {
  const Mates mates = mates_in(draft);
  if (!mates.shortest.empty()) return finished(draft, Goal::mate, mates.shortest);
  if (!draft.line.empty()) {
    if (draft.line.size() % 2 == 0) draft.line.pop_back();
    return finished(draft, Goal::line, draft.line);
  }
  if (!mates.forcing.empty()) return finished(draft, Goal::line, mates.forcing);

  const std::string best = engines_move(draft);
  if (draft.game == "xiangqi") {
    const Line gain = line_to(Goal::material, draft, kLongestMaterialWin, kSearchNodes, Breadth::all);
    if (!gain.empty() && gain.front() == best) return finished(draft, Goal::material, gain);
  }
  return finished(draft, Goal::best, {best});
}

Puzzle compose_retry(Puzzle draft) {
  if (const Line shortest = mates_in(draft).shortest; !shortest.empty()) {
    Puzzle mate = finished(draft, Goal::mate, shortest);
    if (judge(mate, {&draft.played, 1}).verdict == Verdict::wrong) return mate;
  }
  return finished(draft, Goal::best, {draft.line.at(0)});
}

}  // namespace qiguan::puzzles
