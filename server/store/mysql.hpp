#pragma once

#include "server/store/sql.hpp"

namespace qiguan::store {

// The server wrote nothing, as it is no primary. Its address may lead to one by now.
struct ReadOnly : WorthRetrying {
  using WorthRetrying::WorthRetrying;
};

// Always false for SQLite.
bool is_read_only(Sql& sql);

}  // namespace qiguan::store
