#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "server/store/sql.hpp"

namespace qiguan::store {

// What copying and checking a SQLite file need beyond statements.
class SqliteFile : public Sql {
 public:
  // Holds one row in memory at a time.
  virtual void for_each_row(const std::string& statement, const std::function<void(Values)>& take) = 0;
  // Into a new file, as of the open transaction if there is one. The copy is not synced to disk.
  virtual void copy_to(const std::filesystem::path& file) = 0;
};

// Read-only, and safe beside writers for any length of time. It may leave SQLite's -wal and -shm files.
std::unique_ptr<SqliteFile> read_sqlite(const std::filesystem::path& file);

// Makes no file and changes no byte. In return a writer that starts later may make it fail, and the process
// must have no other connection to the file meanwhile.
std::unique_ptr<SqliteFile> inspect_sqlite(const std::filesystem::path& file);

// Reads every page, and throws Unavailable with the first fault.
void require_undamaged(const std::filesystem::path& file);

}  // namespace qiguan::store
