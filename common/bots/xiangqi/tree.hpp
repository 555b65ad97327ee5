#pragma once

#include <memory>

#include "common/bots/bots.hpp"
#include "common/bots/search/table.hpp"
#include "common/bots/search/tree.hpp"
#include "common/bots/xiangqi/evaluate.hpp"

namespace qiguan::xiangqi {

class Knowledge;

// These need a situation with its rule and start filled in, and throw std::invalid_argument.
std::unique_ptr<bots::Tree> grow_tree(const bots::Situation& situation, bots::Table& table,
                                      const Weights& weights = tuned_weights());
std::unique_ptr<bots::Tree> grow_tree_with(const bots::Situation& situation, bots::Table& table,
                                           std::shared_ptr<Knowledge> knowledge);

}  // namespace qiguan::xiangqi
