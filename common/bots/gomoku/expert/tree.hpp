#pragma once

#include <memory>

#include "common/bots/bots.hpp"
#include "common/bots/search/table.hpp"
#include "common/bots/search/tree.hpp"

// The search of the top levels and of analysis. The lower levels keep the plain one in the folder above.
namespace qiguan::gomoku::expert {

// Needs a situation with its rule and start filled in. Throws std::invalid_argument.
std::unique_ptr<bots::Tree> grow_tree(const bots::Situation& situation, bots::Table& table);

}  // namespace qiguan::gomoku::expert
