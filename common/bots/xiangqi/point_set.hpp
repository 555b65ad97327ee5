#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "common/xiangqi/position.hpp"

// Sets of points, and the sets that pieces reach.
namespace qiguan::xiangqi {

// One bit for each point, in the order of kSquares.
using PointSet = __uint128_t;
inline constexpr int kPointCount = kFiles * kRanks;

constexpr int point_index(Square square) {
  return rank_of(square) * kFiles + file_of(square);
}

inline constexpr auto kPoint = [] {
  BySquare<PointSet> points{};
  for (const Square square : kSquares) points[square] = PointSet{1} << point_index(square);
  return points;
}();

// std::popcount is a library call on processors that are not known to count bits.
constexpr int count_points(PointSet points) {
  const auto by_nibble = [](std::uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    return (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  };
  const std::uint64_t sums = by_nibble(points) + by_nibble(points >> 64);
  return static_cast<int>(
      ((sums & 0x0F0F0F0F0F0F0F0F) + (sums >> 4 & 0x0F0F0F0F0F0F0F0F)) * 0x0101010101010101 >> 56);
}

namespace reach {

// Along a line of ten places: up to and including the first piece, and from there to the second.
struct Slide {
  std::uint16_t direct = 0;
  std::uint16_t screened = 0;
};
// Up to four ways to go, each closed by a piece on its gate.
struct Leaps {
  std::array<PointSet, 4> targets{};
  std::array<Square, 4> gates{};
};

struct Tables {
  Tables();

  std::array<std::array<Slide, 1 << kRanks>, kRanks> slides{};
  std::array<PointSet, 1 << kRanks> first_file{};  // the points of file a with these ranks
  BySquare<Leaps> horse{};
  BySquare<Leaps> horse_origins{};
  BySquare<Leaps> elephant{};
  BySquare<PointSet> general{};
  BySquare<PointSet> advisor{};
  std::array<BySquare<PointSet>, 2> pawn{};
  std::array<PointSet, 2> palace{};
};
extern const Tables kTables;

inline PointSet sliding(const Position& position, Square from, std::uint16_t Slide::*part) {
  const int file = file_of(from);
  const int rank = rank_of(from);
  const unsigned files = kTables.slides[file][position.rank_bits(rank)].*part & ((1U << kFiles) - 1);
  const unsigned ranks = kTables.slides[rank][position.file_bits(file)].*part;
  return PointSet{files} << rank * kFiles | kTables.first_file[ranks] << file;
}

inline PointSet leaping(const Position& position, const Leaps& leaps) {
  PointSet points = 0;
  for (int way = 0; way < 4; ++way) {
    points |= leaps.targets[way] & -static_cast<PointSet>(!position.at(leaps.gates[way]));
  }
  return points;
}

}  // namespace reach

// The points on which a piece could capture, whatever stands there and whatever is pinned.
inline PointSet attacks(const Position& position, Side side, PieceKind kind, Square from) {
  using namespace reach;
  switch (kind) {
    case kGeneral:
      return kTables.general[from];
    case kAdvisor:
      return kTables.advisor[from];
    case kElephant:
      return leaping(position, kTables.elephant[from]);
    case kHorse:
      return leaping(position, kTables.horse[from]);
    case kChariot:
      return sliding(position, from, &Slide::direct);
    case kCannon:
      return sliding(position, from, &Slide::screened);
    default:
      return kTables.pawn[side][from];
  }
}

// The points from which a horse would attack `to`.
inline PointSet horse_origins(const Position& position, Square to) {
  return reach::leaping(position, reach::kTables.horse_origins[to]);
}

}  // namespace qiguan::xiangqi
