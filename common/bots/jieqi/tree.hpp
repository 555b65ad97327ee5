#pragma once

#include <memory>

#include "common/bots/bots.hpp"
#include "common/bots/search/table.hpp"
#include "common/bots/search/tree.hpp"

namespace qiguan::jieqi {

// The situation's moves are recorded ones. Of the covered captures that they name, the search uses only those
// that the side to move made. A line ends with the first covered piece that moves.
std::unique_ptr<bots::Tree> grow_tree(const bots::Situation& situation, bots::Table& table);

}  // namespace qiguan::jieqi
