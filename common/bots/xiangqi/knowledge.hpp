#pragma once

#include <optional>

#include "common/bots/xiangqi/corrections.hpp"
#include "common/bots/xiangqi/evaluate.hpp"
#include "common/bots/xiangqi/move_order.hpp"
#include "common/bots/xiangqi/network.hpp"

namespace qiguan::xiangqi {

// How a search evaluates, and what it has learnt. One search after another may use it, as the moves of a game
// do. It belongs on the heap.
class Knowledge {
 public:
  explicit Knowledge(const Weights& weights) : weights_(&weights) {}
  explicit Knowledge(const Network& network) : network_(network) {}

  bool has_network() const { return network_.has_value(); }
  int evaluate(const Position& position) {
    return network_ ? network_->evaluate(position) : xiangqi::evaluate(position, *weights_);
  }

  Experience experience;
  Corrections corrections;

 private:
  const Weights* weights_ = nullptr;
  std::optional<NetworkEvaluator> network_;
};

}  // namespace qiguan::xiangqi
