#include "common/tournament/seating.hpp"

#include <algorithm>

namespace qiguan::tournament {
namespace {

constexpr std::size_t kLongestRun = 2;
constexpr int kLargestBalance = 2;

}  // namespace

SeatHistory::SeatHistory(const Card& card) {
  for (const Cell& cell : card) {
    if (!cell.has_opponent()) continue;
    seats_.push_back(cell.seat);
    balance_ += cell.seat == 0 ? 1 : -1;
  }
  std::ranges::reverse(seats_);
}

std::optional<std::size_t> SeatHistory::due() const {
  if (seats_.empty()) return std::nullopt;
  if (balance_ == 0) return 1 - seats_.front();
  return balance_ < 0 ? 0 : 1;
}

bool SeatHistory::breaks_limit(std::size_t seat) const {
  return run_of(seat) >= kLongestRun || (seat == 0 ? balance_ : -balance_) >= kLargestBalance;
}

std::optional<bool> SeatHistory::goes_before(const SeatHistory& other) const {
  if (balance_ != other.balance_) return balance_ < other.balance_;
  if (run_of(1) != other.run_of(1)) return run_of(1) > other.run_of(1);
  const auto [mine, theirs] = std::ranges::mismatch(seats_, other.seats_);
  if (mine == seats_.end() || theirs == other.seats_.end()) return std::nullopt;
  return *mine == 1;
}

std::size_t SeatHistory::run_of(std::size_t seat) const {
  return static_cast<std::size_t>(std::ranges::find(seats_, 1 - seat) - seats_.begin());
}

Seating seating_of(const SeatHistory& better, const SeatHistory& worse, std::size_t round_number) {
  const auto broken_limits = [&](bool better_first) {
    return (better.breaks_limit(better_first ? 0 : 1) ? 1U : 0U) +
           (worse.breaks_limit(better_first ? 1 : 0) ? 1U : 0U);
  };
  const bool claim = better.goes_before(worse).value_or(round_number % 2 == 1);
  const bool turned = broken_limits(!claim) < broken_limits(claim);
  const bool better_first = claim != turned;
  return {
      .better_first = better_first, .broken_limits = broken_limits(better_first), .against_claim = turned};
}

}  // namespace qiguan::tournament
