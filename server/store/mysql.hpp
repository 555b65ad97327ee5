#pragma once

#include "server/store/sql.hpp"

namespace qiguan::store {

// The server wrote nothing, as it is no primary. Its address may lead to one by now.
struct ReadOnly : WorthRetrying {
  using WorthRetrying::WorthRetrying;
};

// For statements that may take longer than any request should.
std::unique_ptr<Sql> open_mysql(const Address& address, unsigned reply_seconds);

// Always false for SQLite.
bool is_read_only(Sql& sql);

}  // namespace qiguan::store
