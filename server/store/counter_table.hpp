#pragma once

#include <cstdint>

#include "server/store/sql.hpp"

namespace qiguan::store {

// An era begins whenever rooms are recovered from data that may be old.
enum class Counter : std::uint8_t { eras, rooms };

// The first of `count` consecutive numbers that nobody else gets. Needs a transaction.
std::int64_t reserve_numbers(Sql& sql, Counter counter, std::int64_t count);

}  // namespace qiguan::store
