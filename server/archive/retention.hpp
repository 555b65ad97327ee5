#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>

#include "server/base/time.hpp"
#include "server/store/sql.hpp"

namespace qiguan::archive {

// The battles for which an operator can set a time.
enum class Expiring : std::uint8_t {
  guests,  // no account has a seat
  bots,    // the computer has one
};

struct Erasure {
  std::set<std::string> guest_ids;  // who had a seat in an erased battle
  bool more = false;
};

// Looks at the next `limit` ended battles, and erases those of this kind. It spares one that was rated,
// shared, saved in the library, played in a tournament or stopped by an admin. Needs a transaction.
Erasure erase_expired_battles(store::Sql& sql, Expiring kind, Ms ended_before, std::size_t limit);

}  // namespace qiguan::archive
