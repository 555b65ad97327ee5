#pragma once

#include <cstdint>

#include "common/bots/bots.hpp"

namespace qiguan::bots {

// Counts nodes against a budget, which must outlive it.
class Meter {
 public:
  static constexpr std::uint64_t kPollInterval = 512;

  explicit Meter(const Budget& budget) : budget_(&budget) {}

  // Whether one more node may be searched. Once it says no, scores mean nothing and must not be stored.
  bool admit() {
    if (spent_ || nodes_ >= budget_->nodes) return !(spent_ = true);
    if (++nodes_ % kPollInterval == 0 && budget_->should_stop) spent_ = budget_->should_stop();
    return !spent_;
  }

  bool spent() const { return spent_; }
  std::uint64_t nodes() const { return nodes_; }

 private:
  const Budget* budget_;
  std::uint64_t nodes_ = 0;
  bool spent_ = false;
};

}  // namespace qiguan::bots
