#pragma once

#include <cstddef>
#include <cstdint>

namespace qiguan::clubs {

inline constexpr std::size_t kMaxNameCharacters = 40;
inline constexpr std::size_t kMaxNoticeCharacters = 2000;
inline constexpr std::int64_t kMaxMembers = 1000;
inline constexpr std::size_t kMaxApplications = 200;  // that wait at one club
inline constexpr std::size_t kMaxClubsOfUser = 50;    // with their open applications
inline constexpr std::int64_t kFoundingsADay = 30;    // of one user
inline constexpr std::size_t kMaxPupilsAtOnce = 200;
inline constexpr std::int64_t kCardsADay = 2000;  // new pupils and passwords, of a manager or an address
inline constexpr std::int64_t kBattlesInProgress = 1000;  // the latest of each member
inline constexpr std::size_t kProgressPage = 50;
inline constexpr std::int64_t kClubsFound = 20;

}  // namespace qiguan::clubs
