#pragma once

#include <string>

#include "server/base/time.hpp"
#include "server/store/sql.hpp"

// The nodes that others have taken for dead, for one that can't reach the live store to ask.

namespace qiguan::store {

// Also forgets those of over a day ago. Needs a transaction.
void note_expulsion(Sql& sql, const std::string& node, Ms now_ms);
bool was_expelled(Sql& sql, const std::string& node);

}  // namespace qiguan::store
