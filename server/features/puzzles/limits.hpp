#pragma once

#include <cstddef>

namespace qiguan::puzzles {

inline constexpr std::size_t kJudgeThreads = 2;
inline constexpr std::size_t kMaxSetsOfUser = 200;
inline constexpr std::size_t kMaxPuzzlesInSet = 200;
inline constexpr std::size_t kMaxClubsOfSet = 50;
inline constexpr std::size_t kMaxHomeworkOfClub = 200;
inline constexpr std::size_t kMaxTitleCharacters = 60;
inline constexpr std::size_t kMaxRetriesKept = 50;  // of a user; the oldest go
inline constexpr std::size_t kMaxFileBytes = 2 << 20;
// Of a report on homework.
inline constexpr std::size_t kMembersAPage = 60;
inline constexpr std::size_t kResultsAPage = 1500;

}  // namespace qiguan::puzzles
