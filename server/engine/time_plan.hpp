#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>

namespace qiguan::engine {

// Longer than any game, and far from overflowing.
inline constexpr std::int64_t kLongestTimeMs = 1'000'000'000'000;

// How long to think about one move.
struct TimePlan {
  std::int64_t deepen_until_ms = kLongestTimeMs;  // no new depth starts after this
  std::int64_t stop_at_ms = kLongestTimeMs;
};

// A share of the clock, which keeps something in hand for the delay of pipes. `moves_to_go` is 0 if the time
// must last for the whole game.
constexpr TimePlan share_of_clock(std::int64_t left_ms, std::int64_t increment_ms, std::int64_t moves_to_go) {
  constexpr std::int64_t kReserveMs = 30;
  constexpr std::int64_t kMovesExpected = 30;
  const std::int64_t usable = std::max<std::int64_t>(left_ms - kReserveMs, 0) * 3 / 4;
  const std::int64_t share =
      usable / (moves_to_go > 0 ? std::min(moves_to_go, kMovesExpected) : kMovesExpected) + increment_ms;
  return {std::min(share * 2 / 3, usable), std::min(share * 3, usable)};
}

// Gives more time to a search whose best move keeps changing or whose score falls, and less to a settled one.
class Stability {
 public:
  // Takes the result of each depth in turn.
  std::int64_t stretch(std::int64_t usual_ms, const std::string& best_move, int score) {
    depths_unchanged_ = best_move == best_move_ ? depths_unchanged_ + 1 : 0;
    const int fall = best_move_.empty() ? 0 : std::clamp(score_ - score, 0, 60);
    best_move_ = best_move;
    score_ = score;
    return usual_ms * (std::max(150 - 12 * depths_unchanged_, 75) + fall) / 100;
  }

 private:
  std::string best_move_;
  int score_ = 0;
  int depths_unchanged_ = 0;
};

class Stopwatch {
 public:
  std::int64_t elapsed_ms() const {
    return std::chrono::duration_cast<std::chrono::milliseconds>(std::chrono::steady_clock::now() - start_)
        .count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace qiguan::engine
