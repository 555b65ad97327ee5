#pragma once

#include <cstdint>

namespace qiguan {

// A duration, or an instant counted from 1970, in milliseconds.
using Ms = std::int64_t;

inline constexpr Ms kSecondMs = 1000;
inline constexpr Ms kMinuteMs = 60 * kSecondMs;
inline constexpr Ms kHourMs = 60 * kMinuteMs;
inline constexpr Ms kDayMs = 24 * kHourMs;

}  // namespace qiguan
