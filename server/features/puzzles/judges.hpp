#pragma once

#include <utility>

#include "server/base/worker.hpp"
#include "server/features/puzzles/limits.hpp"

namespace qiguan::puzzles {

// The low-priority threads on which puzzles are searched. Users take turns, with one search each at a time.
class Judges {
 public:
  explicit Judges(Loop& loop) : worker_(loop, "the judge of puzzles", kJudgeThreads) {}

  // As Worker::run.
  template <class Job>
  auto run(Job job) {
    return worker_.run([job = std::move(job)] {
      yield_to_play();
      return job();
    });
  }

 private:
  static void yield_to_play();

  Worker worker_;
};

}  // namespace qiguan::puzzles
