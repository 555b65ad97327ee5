#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "common/bots/bots.hpp"

namespace qiguan::engine {

// An analyst with helpers that search the same position on other threads, and so fill its table (lazy SMP).
class Team {
 public:
  Team(std::size_t table_bytes, int threads);

  // The budget's nodes are those of the calling thread. The counts that it reports include the helpers'.
  bots::Analysis analyse(const bots::Situation& situation, const bots::Budget& budget);

 private:
  bots::Analyst analyst_;
  std::vector<std::unique_ptr<bots::Analyst>> helpers_;
};

}  // namespace qiguan::engine
