#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "common/gomoku/point.hpp"

namespace qiguan::gomoku::expert {

// A point, numbered so that the board fits 256 bits and none is 0.
using Spot = int;
inline constexpr Spot kNoSpot = 0;
inline constexpr int kSpotCount = 256;
inline constexpr std::array<int, kDirectionCount> kSpotSteps = {1, 16, 17, -15};

constexpr Spot spot_of(Point point) {
  return 16 * (point.row + 1) + point.column;
}
constexpr Point point_at(Spot spot) {
  return {spot & 15, (spot >> 4) - 1};
}

using SpotBytes = std::array<std::uint8_t, kSpotCount>;

class Spots {
 public:
  // Those whose byte is from `least` to `most`. All are below 127.
  static Spots where(const SpotBytes& bytes, int least, int most) {
    Spots found;
#ifdef __SSE2__
    const __m128i below = _mm_set1_epi8(static_cast<char>(least - 1));
    const __m128i above = _mm_set1_epi8(static_cast<char>(most + 1));
#pragma GCC unroll 16
    for (Spot spot = 0; spot < kSpotCount; spot += 16) {
      const __m128i row = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&bytes[spot]));
      const std::uint64_t bits =
          _mm_movemask_epi8(_mm_and_si128(_mm_cmpgt_epi8(row, below), _mm_cmplt_epi8(row, above)));
      found.words_[spot >> 6] |= bits << (spot & 63);
    }
#else
    for (Spot spot = 0; spot < kSpotCount; ++spot) {
      if (bytes[spot] >= least && bytes[spot] <= most) found.flip(spot);
    }
#endif
    return found;
  }

  constexpr void flip(Spot spot) { words_[spot >> 6] ^= std::uint64_t{1} << (spot & 63); }
  bool contains(Spot spot) const { return (words_[spot >> 6] >> (spot & 63) & 1) != 0; }

  // kNoSpot if there is none.
  Spot first() const {
    for (int word = 0; word < kWords; ++word) {
      if (words_[word] != 0) return 64 * word + std::countr_zero(words_[word]);
    }
    return kNoSpot;
  }

  // Visits the spots until one passes the test, and gives that or kNoSpot.
  template <typename Test>
  Spot find(Test test) const {
    for (int word = 0; word < kWords; ++word) {
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
        if (const Spot spot = 64 * word + std::countr_zero(bits); test(spot)) return spot;
      }
    }
    return kNoSpot;
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    find([&](Spot spot) {
      visit(spot);
      return false;
    });
  }

  friend Spots operator|(Spots a, const Spots& b) {
    for (int word = 0; word < kWords; ++word) a.words_[word] |= b.words_[word];
    return a;
  }
  friend Spots operator&(Spots a, const Spots& b) {
    for (int word = 0; word < kWords; ++word) a.words_[word] &= b.words_[word];
    return a;
  }
  friend Spots operator-(Spots a, const Spots& b) {
    for (int word = 0; word < kWords; ++word) a.words_[word] &= ~b.words_[word];
    return a;
  }

 private:
  static constexpr int kWords = kSpotCount / 64;

  std::array<std::uint64_t, kWords> words_{};
};

}  // namespace qiguan::gomoku::expert
