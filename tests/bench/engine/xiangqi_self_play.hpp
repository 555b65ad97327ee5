#pragma once

#include <cstdint>
#include <vector>

#include "common/bots/xiangqi/terms.hpp"
#include "common/xiangqi/position.hpp"

namespace qiguan::bench {

struct Lesson {
  xiangqi::Position position;
  double red_expectation;
};

// Plays one game at `nodes` a move, and gives its quiet positions with what became of them.
std::vector<Lesson> play_for_lessons(const xiangqi::Weights& weights, std::uint64_t nodes,
                                     std::uint64_t seed);

}  // namespace qiguan::bench
