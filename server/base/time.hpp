#pragma once

#include <cstdint>

namespace qiguan {

// A duration, or an instant counted from 1970, in milliseconds.
using Ms = std::int64_t;

inline constexpr Ms second_ms = 1000;
inline constexpr Ms minute_ms = 60 * second_ms;
inline constexpr Ms hour_ms = 60 * minute_ms;
inline constexpr Ms day_ms = 24 * hour_ms;

}  // namespace qiguan
