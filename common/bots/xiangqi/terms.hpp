#pragma once

#include <array>
#include <cstdint>

#include "common/xiangqi/piece.hpp"

namespace qiguan::xiangqi {

// The things that the evaluation counts. Each group is a flat table; the comment gives its indices, slowest
// first. Files are folded about the middle, and ranks count from the owner's side.
enum Term : std::uint16_t {
  kTempo = 0,
  kMaterial = kTempo + 1,                           // kind
  kOnRank = kMaterial + kPieceKindCount,            // kind, rank
  kOnFile = kOnRank + kPieceKindCount * 10,         // kind, file
  kOnPoint = kOnFile + kPieceKindCount * 5,         // kind, rank, file
  kNearGeneral = kOnPoint + kPieceKindCount * 50,   // attacker, ranks short of him, files away
  kSafeMoves = kNearGeneral + 4 * 6 * 5,            // kind, count
  kHorseMoves = kSafeMoves + kPieceKindCount * 18,  // count, safe or not
  kProtected = kHorseMoves + 9,                     // kind
  kThreat = kProtected + kPieceKindCount,           // on move, victim protected, attacker class, victim
  kAgainstAdvisors = kThreat + 2 * 2 * 4 * kPieceKindCount,  // attacker, advisors left
  kAgainstElephants = kAgainstAdvisors + 4 * 3,              // attacker, elephants left
  kCannonWithAdvisors = kAgainstElephants + 4 * 3,           // own advisors
  kArmy = kCannonWithAdvisors + 3,                           // chariots, horses, cannons
  kLinedUp = kArmy + 3 * 3 * 3,                              // cannon, on his file, pieces between
  kPalaceAttacks = kLinedUp + 2 * 2 * 4,                     // attacker, points
  kSafeChecks = kPalaceAttacks + 4 * 4,                      // on move, attacker
  kSiege = kSafeChecks + 2 * 3,                              // advisors left, pressure
  kWeakPalacePoints = kSiege + 3 * 12,                       // count
  kInvaders = kWeakPalacePoints + 6,                         // guards left, count
  kGeneralOnOpenFile = kInvaders + 5 * 5,                    // own pieces across the river
  // Not added but multiplied: how much of its lead a small army keeps, in 64ths more or less than all.
  kConversion = kGeneralOnOpenFile + 3,  // force, defender's pieces, defender's guards
  kTermCount = kConversion + 10 * 3 * 5,
};

// A term's worth with all the horses, chariots and cannons on the board, and with none.
struct Weight {
  std::int16_t opening = 0;
  std::int16_t ending = 0;
};
using Weights = std::array<Weight, kTermCount>;

inline constexpr int kFullPhase = 32;
inline constexpr int kFullConversion = 64;

// Rough worths by kind, for ordering captures and as the point from which tuning starts.
inline constexpr std::array<int, kPieceKindCount> kPlainValues = {0, 180, 180, 420, 950, 450, 100};

}  // namespace qiguan::xiangqi
