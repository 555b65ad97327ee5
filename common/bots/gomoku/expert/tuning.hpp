#pragma once

// The search's constants. Depths are in parts of a ply, and ratings as the policy gives them.
namespace qiguan::gomoku::expert {

inline constexpr int kPly = 16;

// The depth that an open three costs, and its block. The block of a four is free, and all else a ply.
inline constexpr int kThreeCost = 14;
inline constexpr int kBlockCost = 7;

// How far an estimate must lie outside the window for it to be believed, and how much more for each ply.
inline constexpr int kAheadMargin = 12;
inline constexpr int kAheadMarginPerPly = 66;
inline constexpr int kBehindMargin = 180;
inline constexpr int kBehindMarginPerPly = 210;
// How far ahead it must be for a pass to be tried.
inline constexpr int kPassMargin = 210;

// How many moves are tried, and by how much they may be rated below the first.
inline constexpr int kWidth = 42;  // in sixteenths, as is the next
inline constexpr int kWidthPerPly = 28;
inline constexpr int kRootWidth = 6;  // beyond twice the usual
inline constexpr int kGap = 42;
inline constexpr int kGapPerPly = 10;

// Later moves lose depth by their number, and by how far they are rated below the first.
inline constexpr int kLateReduction = 34;
inline constexpr int kGapReduction = 27;
inline constexpr int kCutReduction = 10;
inline constexpr int kThreatRelief = 4;

// What a move's success elsewhere in the search adds to its rating.
inline constexpr int kKillerBonus = 14;
inline constexpr int kCounterBonus = 15;
inline constexpr int kHistoryBonus = 36;

}  // namespace qiguan::gomoku::expert
