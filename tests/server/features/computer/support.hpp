#pragma once

#include <string>
#include <vector>

#include "server/features/computer/engine.hpp"
#include "tests/server/support/table.hpp"

namespace qiguan::computer {

inline Question question_after(std::vector<std::string> moves = {}, Ms effort_ms = 1, int level = 0) {
  const Terms terms = testing::terms_of();
  return {{terms.game, terms.rule, terms.start_fen, std::move(moves)}, level, 1, effort_ms};
}

}  // namespace qiguan::computer
