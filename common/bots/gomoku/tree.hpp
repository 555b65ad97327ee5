#pragma once

#include <memory>

#include "common/bots/bots.hpp"
#include "common/bots/gomoku/terms.hpp"
#include "common/bots/search/table.hpp"
#include "common/bots/search/tree.hpp"

namespace qiguan::gomoku {

// Needs a situation with its rule and start filled in. Throws std::invalid_argument.
std::unique_ptr<bots::Tree> grow_tree(const bots::Situation& situation, bots::Table& table,
                                      const Weights& weights = tuned_weights());

}  // namespace qiguan::gomoku
