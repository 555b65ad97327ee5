#pragma once

#include <cstddef>
#include <cstdint>

#include "server/rpc/chat_rate_limiter.hpp"

// docs/operators/limits.md states these.

namespace qiguan::studies {

// One study.
inline constexpr std::int64_t kMaxMoves = 3000;
inline constexpr std::int64_t kMaxBytes = 768 * 1024;  // as it is sent, so that it fits a connection's queue
inline constexpr std::size_t kMaxCommentCharacters = 5000;
inline constexpr std::size_t kMaxShapes = 32;      // on one position
inline constexpr std::size_t kMaxLineMoves = 200;  // in one request
inline constexpr std::size_t kMaxRoles = 200;

inline constexpr std::int64_t kMaxStudiesOfGuest = 20;
inline constexpr std::int64_t kMaxStudiesOfAccount = 500;

// Every follower gets a copy of a change, so a user's changes are limited by their size.
inline constexpr rpc::ChatRateLimiter::ByteRate kChangesOfUser{.burst = 1'000'000, .per_second = 20'000};
inline constexpr rpc::ChatRateLimiter::ByteRate kReadsOfUser{.burst = 16'000'000, .per_second = 500'000};
inline constexpr rpc::ChatRateLimiter::ByteRate kCreationsOfAddress{.burst = 16'000'000,
                                                                    .per_second = 20'000};

}  // namespace qiguan::studies
