#include "server/features/ratings/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

// The Greek letters are those of Glickman's "Example of the Glicko-2 system".

namespace qiguan::ratings {
namespace {

constexpr double kScale = 173.7178;
constexpr double kTau = 0.5;

constexpr double squared(double x) {
  return x * x;
}

// Step 5: the root of f, by the Illinois method.
double new_volatility(double sigma, double phi, double variance, double delta) {
  const double start = std::log(squared(sigma));
  const double excess = squared(delta) - squared(phi) - variance;
  const auto f = [&](double x) {
    const double e = std::exp(x);
    return e * (excess - e) / (2 * squared(squared(phi) + variance + e)) - (x - start) / squared(kTau);
  };
  double a = start;
  double b = excess > 0 ? std::log(excess) : start - kTau;
  while (excess <= 0 && f(b) < 0) b -= kTau;
  double f_a = f(a);
  double f_b = f(b);
  for (int step = 0; step < 100 && std::abs(b - a) > 1e-6; ++step) {
    const double c = a + (a - b) * f_a / (f_b - f_a);
    const double f_c = f(c);
    if (f_c * f_b <= 0) {
      a = b;
      f_a = f_b;
    } else {
      f_a /= 2;
    }
    b = c;
    f_b = f_c;
  }
  return std::exp(a / 2);
}

}  // namespace

Strength rate(const Strength& player, std::span<const Bout> bouts) {
  double information = 0;
  double surprise = 0;
  for (const auto& [opponent, score] : bouts) {
    const double g = 1 / std::sqrt(1 + 3 * squared(opponent.deviation / kScale / std::numbers::pi));
    const double expected = 1 / (1 + std::exp(-g * (player.rating - opponent.rating) / kScale));
    information += squared(g) * expected * (1 - expected);
    surprise += g * (score - expected);
  }
  const double phi = player.deviation / kScale;
  const double sigma = new_volatility(player.volatility, phi, 1 / information, surprise / information);
  const double new_phi = 1 / std::sqrt(1 / (squared(phi) + squared(sigma)) + information);
  return {player.rating + kScale * squared(new_phi) * surprise, kScale * new_phi, sigma};
}

Strength after_idling(Strength player, double periods) {
  const double grown = std::sqrt(squared(player.deviation) + periods * squared(kScale * player.volatility));
  player.deviation = std::min(grown, Strength().deviation);
  return player;
}

}  // namespace qiguan::ratings
