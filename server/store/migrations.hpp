#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/sql.hpp"

// A `folder` is one of sql/: mysql, sqlite or live. Left out, it is that of the database in the dialect of
// `sql`.

namespace qiguan::store {

// Data that this version must neither read nor change.
struct ForeignData : Unavailable {
  using Unavailable::Unavailable;
};

// It is in a MySQL database from the start of `qiguan move` until all has arrived.
inline constexpr const char* kUnfinishedMoveTable = "unfinished_move";

// A count of migrations.
struct Format {
  std::int64_t stored = 0;  // 0 if there are no tables yet
  std::int64_t known = 0;

  bool is_outdated() const { return stored < known; }
};

// Sorted.
std::vector<std::string> tables_of(Sql& sql);

// Only reads. Throws ForeignData for a newer format or an unfinished move.
Format readable_format(Sql& sql, std::string_view folder = {});
ForeignData newer_format(std::string_view store, Format format);

// Runs the migrations that the store has not seen. Foreign data is refused untouched.
void migrate(Sql& sql, std::string_view folder = {});
// The same for a database that several nodes may start on at once, and whose tables may be large.
void migrate_mysql(const Address& address);

// The two steps of that, for a move. The lock is MySQL's, and ends with the connection.
void lock_out_migrations(Sql& sql, unsigned wait_seconds = 8);
void migrate_from(std::int64_t format, Sql& sql, std::string_view folder = {});

}  // namespace qiguan::store
