#pragma once

#include <cstdint>

namespace qiguan::bots {

// A move of any game, in a form that the game chooses.
using MoveCode = std::uint16_t;
inline constexpr MoveCode kNoMove = 0;

inline constexpr int kMaxPly = 120;
inline constexpr int kLargestEstimate = 9'000;
inline constexpr int kWin = 30'000;
inline constexpr int kInfinite = kWin + 1;
inline constexpr int kSlowestWin = kWin - 2 * kMaxPly;

// For a game that ends `ply` plies from the root.
constexpr int win_at(int ply) {
  return kWin - ply;
}
constexpr int loss_at(int ply) {
  return ply - kWin;
}
constexpr bool is_loss(int score) {
  return score <= -kSlowestWin;
}
constexpr bool is_forced(int score) {
  return is_loss(score) || is_loss(-score);
}
// Forced, or a verdict of the rule on repetition.
constexpr bool is_decided(int score) {
  return score >= kLargestEstimate || score <= -kLargestEstimate;
}

}  // namespace qiguan::bots
